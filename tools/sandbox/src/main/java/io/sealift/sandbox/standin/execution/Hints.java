package io.sealift.sandbox.standin.execution;

import io.sealift.sandbox.standin.catalog.LockMode;
import io.sealift.sandbox.standin.types.SqlError;
import java.util.Set;

/** The table lock that a statement's hints and the session's isolation level ask for. */
record Hints(LockMode mode, boolean held) {
  private static final Set<String> KNOWN =
      Set.of(
          "TABLOCK",
          "TABLOCKX",
          "HOLDLOCK",
          "SERIALIZABLE",
          "REPEATABLEREAD",
          "UPDLOCK",
          "XLOCK",
          "READCOMMITTED",
          "READCOMMITTEDLOCK",
          "ROWLOCK");

  /** PostgreSQL has no range locks, so a hint that asks for them locks the table. */
  static Hints of(Set<String> hints, Settings settings, boolean writing) {
    for (String hint : hints) {
      if (!KNOWN.contains(hint)) {
        throw SqlError.unsupported("the table hint " + hint);
      }
    }
    if (hints.contains("TABLOCKX")
        || hints.contains("XLOCK")
        || (writing && hints.contains("TABLOCK"))) {
      return new Hints(LockMode.EXCLUSIVE, true);
    }
    boolean holds =
        hints.contains("HOLDLOCK")
            || hints.contains("SERIALIZABLE")
            || hints.contains("REPEATABLEREAD")
            || (settings.holdsReadLocks()
                && !hints.contains("READCOMMITTED")
                && !hints.contains("READCOMMITTEDLOCK"));
    if (writing) {
      return new Hints(holds ? LockMode.UPDATE : LockMode.WRITE, true);
    }
    if (hints.contains("UPDLOCK")) {
      return new Hints(LockMode.UPDATE, true);
    }
    boolean waitsForWriters =
        holds || hints.contains("TABLOCK") || hints.contains("READCOMMITTEDLOCK");
    return new Hints(waitsForWriters ? LockMode.SHARED : LockMode.READ, holds);
  }
}
