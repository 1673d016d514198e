package io.sealift.core.work;

/**
 * Names one task record, and the version of it that the sender expects.
 *
 * @param connection the run's target connection, which decides the journal's partition
 * @param number counts the run's tasks
 */
public record TaskRef(String connection, String run, int extraction, int number, long version) {
  public TaskRef next() {
    return new TaskRef(connection, run, extraction, number, version + 1);
  }

  /** The same for every version. */
  public String name() {
    return run + "/" + number;
  }
}
