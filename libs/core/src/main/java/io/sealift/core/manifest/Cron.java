package io.sealift.core.manifest;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * When a schedule fires, by a zone's wall clock. A time that the clocks skip fires as they jump.
 * One that they repeat fires once, unless the schedule is for every hour.
 */
public final class Cron {
  private static final CronParser PARSER =
      new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));
  private static final Map<String, String> NICKNAMES =
      Map.of(
          "@hourly",
          "0 * * * *",
          "@daily",
          "0 0 * * *",
          "@midnight",
          "0 0 * * *",
          "@weekly",
          "0 0 * * 0",
          "@monthly",
          "0 0 1 * *",
          "@yearly",
          "0 0 1 1 *",
          "@annually",
          "0 0 1 1 *");

  private final ExecutionTime times;
  private final boolean everyHour;
  private final ZoneId zone;

  private Cron(String fields, ZoneId zone) {
    times = ExecutionTime.forCron(PARSER.parse(fields));
    everyHour = fields.matches("\\S+ \\* .*");
    this.zone = zone;
  }

  /** Empty unless the manifest has a schedule, paused or not. */
  public static Optional<Cron> of(Manifest manifest) {
    return Optional.ofNullable(manifest.schedule())
        .map(schedule -> new Cron(schedule.cron(), manifest.timezone()));
  }

  /** The five fields of an expression as a user typed it. */
  static String fields(String text) {
    String typed = text.replaceAll("[\\s\\h]+", " ").strip().toLowerCase(Locale.ROOT);
    String fields = NICKNAMES.getOrDefault(typed, typed).toUpperCase(Locale.ROOT);
    String form = "minute, hour, day of month, month and day of week, as in \"15 2 * * *\".";
    if (!fields.matches("\\S+( \\S+){4}")) {
      throw new BadValueException("must have five fields, and no seconds or years: " + form);
    }
    String[] parts = fields.split(" ", -1);
    if (!parts[2].equals("*")
        && !parts[4].equals("*")
        && (parts[2].startsWith("*") || parts[4].startsWith("*"))) {
      throw new BadValueException(
          "has a step in one field of days and days in the other, which programs read in two ways."
              + " Make one of them *.");
    }
    // The library counts Sunday as 7, even at the start of a range.
    fields = fields.replace("SUN-", "0-");
    Cron cron;
    try {
      cron = new Cron(fields, ZoneOffset.UTC);
    } catch (IllegalArgumentException e) {
      throw new BadValueException(
          "is not a cron expression (" + e.getMessage() + "). The fields are " + form);
    } catch (RuntimeException e) {
      // The library trips over some, such as a slash with no step.
      throw new BadValueException("is not a cron expression. The fields are " + form);
    }
    if (cron.times.nextExecution(Instant.EPOCH.atZone(ZoneOffset.UTC)).isEmpty()) {
      throw new BadValueException("names a day that never comes.");
    }
    return fields;
  }

  /** The last fire time at or before {@code now}. */
  public Instant latest(Instant now) {
    LocalDateTime local =
        times.lastExecution(wallClock(now).plusSeconds(1)).orElseThrow().toLocalDateTime();
    return instants(local)
        .filter(fire -> !fire.isAfter(now))
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }

  /** The first fire time after {@code time}, apart from a second one in a repeated hour. */
  public Instant next(Instant time) {
    return Stream.iterate(wallClock(time), local -> times.nextExecution(local).orElseThrow())
        .skip(1)
        .flatMap(local -> instants(local.toLocalDateTime()))
        .filter(fire -> fire.isAfter(time))
        .findFirst()
        .orElseThrow();
  }

  /** The library gets a zone with no jumps, because it drops the times that a jump skips. */
  private ZonedDateTime wallClock(Instant time) {
    return LocalDateTime.ofInstant(time, zone)
        .truncatedTo(ChronoUnit.MINUTES)
        .atZone(ZoneOffset.UTC);
  }

  private Stream<Instant> instants(LocalDateTime local) {
    Instant first = Steps.firstAtOrAfter(local, zone);
    return everyHour && zone.getRules().getValidOffsets(local).size() > 1
        ? Stream.of(first, local.atZone(zone).withLaterOffsetAtOverlap().toInstant())
        : Stream.of(first);
  }
}
