package io.sealift.core.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowsTest {
  private static final Instant NOW = Instant.parse("2024-06-01T00:00:00Z");

  @ParameterizedTest
  @CsvSource({
    "Europe/Berlin, 2024-03-01, 2024-02-29T23:00:00Z",
    "Europe/Berlin, 2024-07-01 06:30, 2024-07-01T04:30:00Z",
    "Europe/Berlin, 2024-10-27T02:30+01:00, 2024-10-27T01:30:00Z",
    "Europe/Berlin, 2024-03-01t06:30:00z, 2024-03-01T06:30:00Z",
    "Europe/Berlin, 2024-03-01 06:30:00 UTC, 2024-03-01T06:30:00Z",
    "UTC, 2024-03-01 06:30:00 -0530, 2024-03-01T12:00:00Z",
    "UTC, 2024-03-01 06:30:00+02, 2024-03-01T04:30:00Z",
    "UTC, 1969-12-31T23:59:59.999999900, 1969-12-31T23:59:59.9999999Z",
    "UTC, 0001-01-01, 0001-01-01T00:00:00Z",
    "America/Sao_Paulo, 2018-11-04, 2018-11-04T03:00:00Z",
    "America/Havana, 2024-11-03, 2024-11-03T04:00:00Z"
  })
  void aBoundIsReadInTheManifestsZone(String zone, String bound, Instant instant) {
    assertThat(Windows.resolve(stepping(zone, "1d"), bound, "9999-12-31", NOW).from())
        .isEqualTo(instant);
  }

  @ParameterizedTest
  @CsvSource({
    "Europe/Berlin, 2024-03-31T02:30, 2025-01-01, does not exist",
    "Europe/Berlin, 2024-10-27T02:30, 2025-01-01, +02:00 for the first or +01:00",
    "Pacific/Apia, 2011-12-30, 2025-01-01, skipped that day",
    "UTC, 2024-01-01, 2024-01-01, must be before",
    "UTC, 2024-01-02, 2024-01-01, must be before",
    "UTC, 2023-02-29, 2024-01-01, not a real date",
    "UTC, 01/02/2024, 2025-01-01, must be a date or an ISO time",
    "UTC, 2024-01-01T10:30.5, 2025-01-01, must be a date or an ISO time",
    "UTC, '', '', must be a date or an ISO time",
    "UTC, 2024-01-01, , --to is missing",
    "UTC, , 2024-01-01, --from is missing",
    "UTC, 0000-12-31, 2024-01-01, 0001 to 9999",
    "Asia/Tokyo, 0001-01-01, 2024-01-01, 0001 to 9999",
    "UTC, 2024-01-01, 9999-12-31T23:00-02:00, 0001 to 9999",
    "UTC, 2024-01-01T00:00:00.00000001, 2025-01-01, finer than 100 ns"
  })
  void badBoundsAreRefusedWithTheirCause(String zone, String from, String to, String cause) {
    assertThatThrownBy(() -> Windows.resolve(stepping(zone, "1d"), from, to, NOW))
        .hasMessageStartingWith("REQUEST_INVALID")
        .hasMessageContaining(cause);
  }

  @Test
  void aFullRefreshHasNoWindowAndTakesNoBounds() {
    Manifest full = Manifests.of("", "", "");
    assertThat(Windows.resolve(full, null, null, NOW)).isNull();
    assertThatThrownBy(() -> Windows.resolve(full, "2024-01-01", null, NOW))
        .hasMessageContaining("is a full refresh");
  }

  @Test
  void withNoStepTheBoundsMustBeGiven() {
    assertThatThrownBy(
            () -> Windows.resolve(Manifests.of("", "", "window: {column: at}"), null, null, NOW))
        .hasMessageContaining("Give --from and --to");
  }

  @ParameterizedTest
  @CsvSource({
    "UTC, 1d, 2024-06-01T00:00:00Z, 2024-05-31T00:00:00Z, PT24H",
    "UTC, 1d, 2024-05-31T23:59:59.999Z, 2024-05-30T00:00:00Z, PT24H",
    "Europe/Berlin, 1d, 2024-04-01T05:00:00Z, 2024-03-30T23:00:00Z, PT23H",
    "Europe/Berlin, 1d, 2024-10-28T05:00:00Z, 2024-10-26T22:00:00Z, PT25H",
    "Europe/Berlin, 1h, 2024-10-27T01:10:00Z, 2024-10-27T00:00:00Z, PT1H",
    "Europe/Berlin, 1h, 2024-10-27T02:10:00Z, 2024-10-27T01:00:00Z, PT1H",
    "Europe/Berlin, 1h, 2024-03-31T01:10:00Z, 2024-03-31T00:00:00Z, PT1H",
    "Europe/Berlin, 6h, 2024-03-31T04:10:00Z, 2024-03-30T23:00:00Z, PT5H",
    "Asia/Kolkata, 1h, 2024-06-01T10:00:00Z, 2024-06-01T08:30:00Z, PT1H",
    "UTC, 7d, 2024-06-01T10:00:00Z, 2024-05-20T00:00:00Z, P7D",
    "UTC, 1mo, 2024-03-31T10:00:00Z, 2024-02-01T00:00:00Z, P29D",
    "UTC, 3 months, 2024-06-01T10:00:00Z, 2024-01-01T00:00:00Z, P91D"
  })
  void withNoBoundsTheWindowIsTheLastCompleteStep(
      String zone, String every, Instant now, Instant from, Duration length) {
    assertThat(Windows.resolve(stepping(zone, every), null, null, now))
        .isEqualTo(new Window(from, from.plus(length)));
  }

  @ParameterizedTest
  @CsvSource({
    "Pacific/Apia, 2011-12-29",
    "Australia/Lord_Howe, 2024-04-06",
    "America/Havana, 2024-11-03",
    "Antarctica/Troll, 2024-10-27",
    "America/Sao_Paulo, 2018-11-04"
  })
  void stepsLeaveNoGapAndNoOverlapWhenTheClocksJump(String zone, LocalDate jump) {
    for (String every : List.of("1h", "2h", "5h", "24h", "1d")) {
      Manifest manifest = stepping(zone, every);
      Instant start = jump.minusDays(1).atStartOfDay(ZoneOffset.UTC).toInstant();
      Window previous = Windows.resolve(manifest, null, null, start);
      for (int quarter = 1; quarter < 4 * 24 * 4; quarter++) {
        Instant now = start.plus(Duration.ofMinutes(15L * quarter));
        Window window = Windows.resolve(manifest, null, null, now);
        assertThat(window)
            .as("%s at %s", every, now)
            .isIn(previous, new Window(previous.to(), now));
        previous = window;
      }
      assertThat(previous.from()).isAfter(start);
    }
  }

  private static Manifest stepping(String zone, String every) {
    return Manifests.of(
        "", "", "timezone: " + zone + "\nwindow: {column: at, every: " + every + "}");
  }
}
