package io.sealift.simulation;

/** What must hold. The last three are judged once the faults have stopped. */
enum Invariant {
  /** The target is its first rows, with the whole extraction of each receipt laid over them. */
  TARGET_IS_WHOLLY_OLD_OR_NEW,
  ONE_RECEIPT_PER_KEY,
  OLDER_NEVER_REPLACES_NEWER,
  /** Until its cleanup, a chunk has its file or else is recorded as verified. */
  PAYLOAD_IS_KEPT_UNTIL_VERIFIED,
  /** Until its cleanup, a verified chunk has a table with its rows. */
  VERIFIED_ROWS_ARE_KEPT,
  /** While an attempt could still commit: no cleanup, no second attempt and no end of the run. */
  NOTHING_IS_CLEANED_WHILE_UNKNOWN,
  /** An attempt that was settled without a receipt never has a receipt or a table. */
  SETTLEMENT_IS_FINAL,
  RECEIPT_BEFORE_EVIDENCE_BEFORE_CHECKPOINT,
  /** Success has a receipt for its key and window. A failed or cancelled run never has one. */
  OUTCOME_IS_TRUE,
  /** A command that comes again changes nothing, and gets its first answer. */
  REPEAT_GETS_FIRST_ANSWER,
  OTHER_INSTALLATION_IS_UNTOUCHED,
  NO_INTERNAL_ERROR,
  /** So does every errand. */
  EVERY_RUN_ENDS,
  /** A key that is asked for again publishes, or returns its receipt. */
  RETRY_SUCCEEDS,
  /** No table, file or lock after one gc, and no record of a run after its retention. */
  NOTHING_IS_LEFT;

  void require(boolean holds, String problem, Object subject) {
    if (!holds) {
      throw violated(problem + ": " + subject);
    }
  }

  Violation violated(String problem) {
    return new Violation(this, problem);
  }
}
