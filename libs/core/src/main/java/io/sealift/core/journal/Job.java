package io.sealift.core.journal;

import io.sealift.core.failure.Failure;
import io.sealift.core.work.Stage;
import org.jspecify.annotations.Nullable;

/**
 * What a task is for.
 *
 * @param ordinal of the chunk; 0 for work on the whole run
 * @param attempt the id of the attempt that it makes or settles
 * @param setbacks how many tasks before it failed at the same control work
 */
public record Job(
    Kind kind, int ordinal, @Nullable String attempt, int setbacks, @Nullable Failure lastSetback) {
  public enum Kind {
    INSPECT(Stage.INSPECT),
    EXTRACT(Stage.EXTRACT),
    SEAL(Stage.SEAL),
    IMPORT(Stage.IMPORT),
    PUBLISH(Stage.PUBLISH),
    SETTLE_IMPORT(Stage.CONTROL),
    SETTLE_PUBLICATION(Stage.CONTROL),
    WRITE_EVIDENCE(Stage.CONTROL),
    CLEAN_UP(Stage.CONTROL);

    final Stage stage;

    Kind(Stage stage) {
      this.stage = stage;
    }
  }

  static Job of(Kind kind) {
    return of(kind, 0, null);
  }

  static Job of(Kind kind, int ordinal, @Nullable String attempt) {
    return new Job(kind, ordinal, attempt, 0, null);
  }

  boolean settles() {
    return kind == Kind.SETTLE_IMPORT || kind == Kind.SETTLE_PUBLICATION;
  }

  boolean isForOneChunk() {
    return kind == Kind.SEAL || kind == Kind.IMPORT;
  }

  boolean writes() {
    return kind == Kind.IMPORT || kind == Kind.PUBLISH;
  }

  /** The job that settles this writer. */
  Job settlement() {
    return of(kind == Kind.IMPORT ? Kind.SETTLE_IMPORT : Kind.SETTLE_PUBLICATION, ordinal, attempt);
  }

  Job again(Failure failure) {
    return new Job(kind, ordinal, attempt, setbacks + 1, failure);
  }
}
