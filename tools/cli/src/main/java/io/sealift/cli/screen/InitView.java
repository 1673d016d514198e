package io.sealift.cli.screen;

import io.sealift.core.manifest.Mode;
import io.sealift.core.onboarding.Onboarding;
import io.sealift.core.onboarding.Survey;
import java.util.List;

/** What {@code init} did with each table. */
public final class InitView {
  private InitView() {}

  public static void show(Screen screen, Onboarding.Result result) {
    screen.table(
        result.written().stream()
            .map(table -> List.of(table.file(), table.target().toString(), mode(table)))
            .toList());
    for (Onboarding.Written table : result.written()) {
      table.notes().forEach(note -> screen.line("Note on " + table.transfer() + ": " + note));
    }
    result
        .skipped()
        .forEach(table -> screen.line("Skipped " + table.table() + ": " + table.reason()));
    for (String file : result.unreadable()) {
      screen.line("Left alone: " + file + " has faults. `sealift validate` names them.");
    }
    screen.line(
        "Wrote %s for %s to %s; %s had one already; %s skipped."
            .formatted(
                Figures.count(result.written().size(), "manifest"),
                result.database(),
                result.directory(),
                Figures.count(result.kept().size(), "table"),
                Figures.number(result.skipped().size())));
    if (!result.written().isEmpty()) {
      screen.line(
          "Next: `sealift plan %s` shows what a run would create or replace."
              .formatted(result.written().get(0).file()));
    }
  }

  private static String mode(Onboarding.Written table) {
    Survey.Suggestion window = table.window();
    if (window == null) {
      return "full refresh";
    }
    String steps = "windows of " + window.every() + " on " + window.column();
    return table.mode() == Mode.WINDOW ? steps : "full refresh (suggested: " + steps + ")";
  }
}
