package io.sealift.core.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepsTest {
  private static Manifest manifest(String zone, String window) {
    return Manifests.of("", "", "timezone: " + zone + "\nwindow: {column: at, " + window + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Europe/Berlin    | every: 1d, replace_last: 3d  | 2025-03-31T00:15:00Z | 2025-03-27T23:00:00Z | 2025-03-30T22:00:00Z | 3
          Europe/Berlin    | every: 1d, replace_last: 48h | 2025-03-31T00:15:00Z | 2025-03-28T23:00:00Z | 2025-03-30T22:00:00Z | 2
          Europe/Berlin    | every: 1h, replace_last: 3h  | 2025-10-26T02:10:00Z | 2025-10-25T23:00:00Z | 2025-10-26T02:00:00Z | 3
          Europe/Berlin    | every: 1h, replace_last: 1d  | 2025-10-26T23:10:00Z | 2025-10-25T22:00:00Z | 2025-10-26T23:00:00Z | 25
          America/Santiago | every: 1d, replace_last: 2d  | 2025-09-07T12:00:00Z | 2025-09-05T04:00:00Z | 2025-09-07T04:00:00Z | 2
          UTC              | every: 1d, replace_last: 1mo | 2025-03-15T02:15:00Z | 2025-02-15T00:00:00Z | 2025-03-15T00:00:00Z | 28
          UTC              | every: 1d, replace_last: 36h | 2025-03-15T02:15:00Z | 2025-03-13T00:00:00Z | 2025-03-15T00:00:00Z | 2
          UTC              | every: 1mo, replace_last: 1d | 2025-03-15T02:15:00Z | 2025-02-01T00:00:00Z | 2025-03-01T00:00:00Z | 1
          """)
  void aScheduleReplacesWholeStepsThatCoverReplaceLast(
      String zone, String window, Instant time, Instant from, Instant to, int count) {
    Steps steps = Steps.of(manifest(zone, window)).orElseThrow();
    assertThat(steps.dueAt(time)).isEqualTo(new Window(from, to));
    assertThat(steps.count(new Window(from, to))).isEqualTo(count);
  }

  @Test
  void aSpanIsCutIntoAsManyStepsAsWereCountedWithNoGap() {
    Random random = new Random(3);
    for (String zone : List.of("Europe/Berlin", "Australia/Lord_Howe", "Pacific/Apia")) {
      for (String every : List.of("1h", "5h", "1d", "1mo")) {
        Steps steps = Steps.of(manifest(zone, "every: " + every)).orElseThrow();
        Instant from = Instant.parse("2011-09-20T00:00:00Z").plusSeconds(random.nextInt(86_400));
        Window span = new Window(from, from.plus(Duration.ofDays(105)));
        int count = 0;
        for (Instant at = from; at.isBefore(span.to()); count++) {
          Window step = steps.first(new Window(at, span.to()));
          assertThat(step.from()).isEqualTo(at).isBefore(step.to());
          at = step.to();
        }
        assertThat(steps.count(span)).as("%s in %s", every, zone).isEqualTo(count);
      }
    }
  }

  @Test
  void aBackfillNeedsStepsAndBoundsAndHasALimit() {
    Manifest hourly = manifest("UTC", "every: 1h");
    assertThatThrownBy(() -> Windows.backfill(hourly, null, null, Instant.EPOCH))
        .hasMessageContaining("needs --from and --to");
    assertThatThrownBy(() -> Windows.backfill(hourly, "0001-01-02", "9999-01-01", Instant.EPOCH))
        .hasMessageContaining("more than 100000 steps");
    assertThatThrownBy(
            () -> Windows.backfill(manifest("UTC", ""), "2025-01-01", "2025-01-02", Instant.EPOCH))
        .hasMessageContaining("window.every");
  }
}
