package io.sealift.sandbox.standin.types;

import java.util.Set;

/** An error as SQL Server would report it. */
public final class SqlError extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** SQL Server's number for a feature that an edition lacks. */
  public static final int UNSUPPORTED = 40517;

  private static final Set<Integer> ENDS_SCOPE =
      Set.of(
          102, 104, 107, 109, 110, 120, 121, 130, 147, 205, 206, 207, 208, 209, 213, 257, 264, 271,
          273, 402, 468, 529, 1013, 1033, 4104, 4145, 8102, 8116, 8117, 8120, 8155, 8156);
  private static final Set<Integer> ENDS_TRANSACTION =
      Set.of(
          235,
          241,
          245,
          248,
          1205,
          1505,
          2705,
          2714,
          3930,
          3952,
          3960,
          4901,
          8114,
          8169,
          UNSUPPORTED);

  /** How much an error ends while XACT_ABORT is off. */
  public enum Reach {
    /** Nothing, even with XACT_ABORT on. */
    NOTHING,
    STATEMENT,
    /** The innermost batch or dynamic batch. */
    SCOPE,
    BATCH,
    /** The batch, and the transaction with it. */
    TRANSACTION
  }

  private final int number;
  private final int severity;
  private final int state;
  private final Reach reach;

  /** An error of severity 16, with the reach that its number has in SQL Server. */
  public SqlError(int number, String message) {
    this(number, 16, 1, reachOf(number), message);
  }

  public SqlError(int number, int severity, int state, Reach reach, String message) {
    super(message, null, false, false);
    this.number = number;
    this.severity = severity;
    this.state = state;
    this.reach = reach;
  }

  /** Something that SQL Server may well accept, but that the stand-in cannot do faithfully. */
  public static SqlError unsupported(String what) {
    return new SqlError(UNSUPPORTED, "The SQL Server stand-in does not support " + what + ".");
  }

  private static Reach reachOf(int number) {
    if (ENDS_TRANSACTION.contains(number)) {
      return Reach.TRANSACTION;
    }
    return ENDS_SCOPE.contains(number) ? Reach.SCOPE : Reach.STATEMENT;
  }

  public int number() {
    return number;
  }

  public int severity() {
    return severity;
  }

  public int state() {
    return state;
  }

  public Reach reach() {
    return reach;
  }

  public String text() {
    return String.valueOf(getMessage());
  }
}
