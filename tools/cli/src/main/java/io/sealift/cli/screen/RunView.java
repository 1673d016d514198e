package io.sealift.cli.screen;

import io.sealift.core.receipt.Receipt;
import io.sealift.core.run.RunStatus;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** How a run ended, for people. */
public final class RunView {
  private RunView() {}

  public static void show(Screen screen, RunStatus status, Function<String, Optional<Path>> evidence) {
    status.notes().forEach(note -> screen.notice("Note: " + note));
    screen.failures(status.failures());
    Receipt receipt = status.receipt();
    if (receipt == null) {
      screen.notice(
          status.state().hasEnded()
              ? "The target is unchanged."
              : "The outcome of run " + status.run() + " is not yet known. The next 'run' or 'serve' with this SEALIFT_HOME takes it up.");
      return;
    }
    Instant published = status.timings().published();
    screen.line(
        published == null || !receipt.run().equals(status.run())
            ? "This key has published already, so nothing was changed."
            : "Published " + Figures.count(receipt.digest().rows(), "row") + " to " + receipt.target() + " in " + Figures.seconds(status.timings().requested(), published) + ".");
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("receipt", "number " + receipt.sequence() + " of " + receipt.target() + ", at " + receipt.publishedAt().truncatedTo(ChronoUnit.SECONDS)));
    rows.add(List.of("transfer", receipt.transfer()));
    rows.add(List.of("run", receipt.run()));
    rows.add(List.of("key", receipt.key()));
    rows.add(List.of("replaced", receipt.window() == null ? "all rows" : receipt.window().toString()));
    rows.add(List.of("rows", Figures.number(receipt.digest().rows())));
    rows.add(List.of("digest", receipt.digest().sum()));
    evidence.apply(receipt.run()).ifPresent(file -> rows.add(List.of("evidence", file.toString())));
    screen.table(rows);
  }

  /** One line on a run that has ended. */
  public static String summary(RunStatus status) {
    Receipt receipt = status.receipt();
    String detail = receipt != null ? Figures.count(receipt.digest().rows(), "row") : status.failures().get(0).code() + ": " + status.failures().get(0).message();
    return status.transfer() + " " + status.run() + " " + Figures.word(status.state()) + ", " + detail;
  }
}
