package io.sealift.core.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronTest {
  private static Cron cron(String expression, String zone) {
    return Cron.of(
            Manifests.of(
                "", "", "timezone: " + zone + "\nschedule: {cron: \"" + expression + "\"}"))
        .orElseThrow();
  }

  /** As the journal hears them, asking once a minute. */
  private static List<String> fires(Cron cron, String from, String to) {
    List<String> fires = new ArrayList<>();
    Instant heard = Instant.parse(from);
    for (Instant now = heard; now.isBefore(Instant.parse(to)); now = now.plusSeconds(60)) {
      Instant latest = cron.latest(now.plusMillis(1500));
      if (latest.isAfter(heard)) {
        assertThat(latest).isEqualTo(now);
        fires.add(latest.toString());
        heard = latest;
      }
    }
    return fires;
  }

  @Test
  void aTimeThatTheClocksSkipFiresAsTheyJump() {
    assertThat(
            fires(
                cron("15 2 * * *", "Europe/Berlin"),
                "2025-03-29T00:00:00Z",
                "2025-03-31T12:00:00Z"))
        .containsExactly("2025-03-29T01:15:00Z", "2025-03-30T01:00:00Z", "2025-03-31T00:15:00Z");
  }

  @Test
  void aTimeThatTheClocksRepeatFiresOnceUnlessItIsForEveryHour() {
    assertThat(
            fires(
                cron("15 2 * * *", "Europe/Berlin"),
                "2025-10-25T12:00:00Z",
                "2025-10-27T12:00:00Z"))
        .containsExactly("2025-10-26T00:15:00Z", "2025-10-27T01:15:00Z");
    assertThat(
            fires(
                cron("15 * * * *", "Europe/Berlin"),
                "2025-10-25T23:00:00Z",
                "2025-10-26T03:00:00Z"))
        .containsExactly(
            "2025-10-25T23:15:00Z",
            "2025-10-26T00:15:00Z",
            "2025-10-26T01:15:00Z",
            "2025-10-26T02:15:00Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @daily            | 2025-01-15T00:00:00Z | 2025-01-16T00:00:00Z
          @Monthly          | 2025-01-01T00:00:00Z | 2025-02-01T00:00:00Z
          */20  9-17 * * *  | 2025-01-15T12:00:00Z | 2025-01-15T12:20:00Z
          0 6 * * mon-fri   | 2025-01-15T06:00:00Z | 2025-01-16T06:00:00Z
          0 6 * * 0         | 2025-01-12T06:00:00Z | 2025-01-19T06:00:00Z
          0 6 * * 7         | 2025-01-12T06:00:00Z | 2025-01-19T06:00:00Z
          0 6 * * 6-7       | 2025-01-12T06:00:00Z | 2025-01-18T06:00:00Z
          0 6 * * sat,sun   | 2025-01-12T06:00:00Z | 2025-01-18T06:00:00Z
          0 6 * * sun-tue   | 2025-01-14T06:00:00Z | 2025-01-19T06:00:00Z
          0 6 * * sat-sun   | 2025-01-12T06:00:00Z | 2025-01-18T06:00:00Z
          0 6 * * 0-2       | 2025-01-14T06:00:00Z | 2025-01-19T06:00:00Z
          0 6 14 * fri      | 2025-01-14T06:00:00Z | 2025-01-17T06:00:00Z
          0 0 31 * *        | 2024-12-31T00:00:00Z | 2025-01-31T00:00:00Z
          0 0 29 feb *      | 2024-02-29T00:00:00Z | 2028-02-29T00:00:00Z
          """)
  void expressionsMeanWhatTheyDoInACrontab(String expression, Instant latest, Instant next) {
    Instant wednesdayNoon = Instant.parse("2025-01-15T12:00:00Z");
    assertThat(cron(expression, "UTC").latest(wednesdayNoon)).isEqualTo(latest);
    assertThat(cron(expression, "UTC").next(wednesdayNoon)).isEqualTo(next);
  }

  /** The library's search is checked against plain matching, day by day. */
  @Test
  void seededExpressionsFireOnExactlyTheirDays() {
    Random random = new Random(6);
    for (int round = 0; round < 60; round++) {
      Set<Integer> days = new TreeSet<>(random.ints(random.nextInt(3), 1, 32).boxed().toList());
      Set<Integer> months =
          new TreeSet<>(random.ints(random.nextInt(2) * 4L, 1, 13).boxed().toList());
      Set<Integer> weekdays = new TreeSet<>(random.ints(random.nextInt(3), 0, 7).boxed().toList());
      String expression = "30 4 " + field(days) + " " + field(months) + " " + field(weekdays);
      List<Instant> expected =
          LocalDate.of(2023, 1, 1)
              .datesUntil(LocalDate.of(2026, 1, 1))
              .filter(date -> months.isEmpty() || months.contains(date.getMonthValue()))
              .filter(
                  date ->
                      (days.isEmpty() && weekdays.isEmpty())
                          || days.contains(date.getDayOfMonth())
                          || weekdays.contains(date.getDayOfWeek().getValue() % 7))
              .map(date -> date.atTime(4, 30).toInstant(ZoneOffset.UTC))
              .limit(40)
              .toList();
      Cron cron = cron(expression, "UTC");
      for (int i = 1; i < expected.size(); i++) {
        assertThat(cron.next(expected.get(i - 1))).as(expression).isEqualTo(expected.get(i));
        assertThat(cron.latest(expected.get(i).minusSeconds(1)))
            .as(expression)
            .isEqualTo(expected.get(i - 1));
        assertThat(cron.latest(expected.get(i))).as(expression).isEqualTo(expected.get(i));
      }
    }
  }

  @Test
  void whateverIsTypedIsRefusedOrCanBeAskedForItsTimes() {
    Random random = new Random(11);
    List<String> pieces =
        List.of(
            "*", "*", "*", "0", "1", "5", "12", "31", "-", "/", ",", "MON", "SUN", "FEB", "L", "?",
            "#");
    int accepted = 0;
    for (int round = 0; round < 1500; round++) {
      String[] fields = {"0", "0", "*", "*", "*"};
      fields[random.nextInt(5)] =
          random
              .ints(1 + random.nextInt(4), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      String typed = String.join(" ", fields);
      try {
        Cron.fields(typed);
      } catch (BadValueException refused) {
        continue;
      }
      Cron cron = cron(typed, "Europe/Berlin");
      Instant next = cron.next(Instant.parse("2025-01-15T12:00:00Z"));
      assertThat(cron.latest(next)).as(typed).isEqualTo(next);
      accepted++;
    }
    assertThat(accepted).isGreaterThan(100);
  }

  private static String field(Set<Integer> values) {
    return values.isEmpty()
        ? "*"
        : values.stream().map(Object::toString).collect(Collectors.joining(","));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          schedule: {cron: "0 15 2 * * *"}  | must have five fields
          schedule: {cron: "61 2 * * *"}    | is not a cron expression
          schedule: {cron: "*/0 2 * * *"}   | is not a cron expression
          schedule: {cron: "0 8-18/ * * *"} | is not a cron expression
          schedule: {cron: "0 2 */2 * 1"}   | programs read in two ways
          window: {column: at, every: 1h, replace_last: 1000mo} | more than 100000 steps
          schedule: {cron: "0 0 30 2 *"}    | a day that never comes
          schedule: "15 2 * * *"            | takes its expression under cron
          schedule: {paused: true}          | schedule.cron is missing
          schedule:~  cron: */5 * * * *     | Put the cron expression in quotes
          schedule:~  cron: * * * * *       | Put the cron expression in quotes
          schedule:~  cron: @daily          | Put the cron expression in quotes
          schedule: {cron: 0 6,18 * * *}    | Put the value in quotes
          window: {column: at}~schedule: {cron: "@daily"} | schedule needs window.every
          window: {column: at, replace_last: 3d}          | window.replace_last needs window.every
          """)
  void aBadScheduleIsRefusedWithItsCause(String yaml, String cause) {
    assertThatThrownBy(() -> Manifests.of("", "", yaml.replace('~', '\n')))
        .hasMessageStartingWith("MANIFEST_INVALID")
        .hasMessageContaining(cause);
  }
}
