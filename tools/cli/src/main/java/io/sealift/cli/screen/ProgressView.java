package io.sealift.cli.screen;

import io.sealift.core.failure.Failure;
import io.sealift.core.run.Progress;
import io.sealift.core.run.RunStatus;
import io.sealift.core.run.Tally;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** A run's stages on a terminal, and anywhere the setbacks that it is waiting out. */
public final class ProgressView implements AutoCloseable {
  private static final Duration REDRAW = Duration.ofMillis(200);
  private static final int BAR = 20;

  /** What a stage had passed, and when that last changed, so that its rate stands once it is done. */
  private record Reading(Tally tally, Instant at) {}

  private final Screen screen;
  private final Map<String, Reading> readings = new HashMap<>();
  private List<Failure> reported = List.of();
  private Instant drawn = Instant.MIN;
  private long version;

  public ProgressView(Screen screen) {
    this.screen = screen;
  }

  public void show(RunStatus status) {
    if (!status.state().hasEnded() && !status.failures().isEmpty() && !status.failures().equals(reported)) {
      Failure failure = status.failures().get(0);
      // A failure that ends the run is printed with the result.
      if (failure.retryable()) {
        screen.notice("Setback, " + failure.code() + ": " + failure.message());
      }
      reported = status.failures();
    }
    Instant now = Instant.now();
    Instant admitted = status.timings().admitted();
    if (admitted == null || (status.version() == version && now.isBefore(drawn.plus(REDRAW)))) {
      return;
    }
    version = status.version();
    drawn = now;
    Progress progress = status.progress();
    screen.live(
        List.of(
            stage("extract", progress.drafted(), progress, admitted),
            stage("seal", progress.sealed(), progress, admitted),
            stage("import", progress.verified(), progress, admitted),
            "  " + Figures.word(status.state()) + ", " + Figures.seconds(status.timings().requested(), Objects.requireNonNullElse(status.timings().ended(), now))));
  }

  private String stage(String name, Tally tally, Progress progress, Instant admitted) {
    Reading reading = readings.merge(name, new Reading(tally, drawn), (old, fresh) -> old.tally().equals(tally) ? old : fresh);
    long rate = tally.rows() * 1000 / Math.max(1, Duration.between(admitted, reading.at()).toMillis());
    // Until the source has ended there is no total, so one more chunk is assumed.
    int total = progress.drafted().chunks() + (progress.sourceEnded() ? 0 : 1);
    int filled = total == 0 ? BAR : BAR * tally.chunks() / total;
    return String.format(Locale.ROOT, "  %-7s %s %,13d rows %,11d rows/s  %s", name, "━".repeat(filled) + "·".repeat(BAR - filled), tally.rows(), rate, Figures.count(tally.chunks(), "chunk"));
  }

  @Override
  public void close() {
    screen.keepLive();
  }
}
