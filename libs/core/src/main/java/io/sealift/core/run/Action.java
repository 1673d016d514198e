package io.sealift.core.run;

import java.time.Instant;

/** Something that an operator did to a run or a series after it had started. */
public record Action(Verb kind, String by, Instant at) {
  public enum Verb {
    CANCEL,
    RECONCILE
  }
}
