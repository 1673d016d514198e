package io.sealift.core.run;

/**
 * What asked for a run, and who.
 *
 * @param by the name of a token, an event's source, or a user of the machine
 */
public record Origin(Kind kind, String by) {
  public static final Origin SCHEDULE = new Origin(Kind.SCHEDULE, "schedule");

  public enum Kind {
    /** A trigger on Kafka, a call of the API or a command. */
    REQUEST,
    /** Only these runs move a schedule's checkpoint. */
    SCHEDULE,
    /** These runs wait for all others. */
    BACKFILL
  }

  public static Origin request(String by) {
    return new Origin(Kind.REQUEST, by);
  }
}
