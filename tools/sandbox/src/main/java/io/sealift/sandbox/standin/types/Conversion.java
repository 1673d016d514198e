package io.sealift.sandbox.standin.types;

/** The occasions on which SQL Server converts a value, and which pairs of types each permits. */
public enum Conversion {
  /** CAST and CONVERT. Text is cut silently. */
  EXPLICIT,
  /** An operand, a variable or a parameter. Text is cut silently. */
  IMPLICIT,
  /** Into a column. Only trailing spaces and zero bytes may be cut. */
  STORE;

  /** Throws unless SQL Server converts between these kinds on this occasion. */
  public void check(Kind from, Kind to) {
    if (isImpossible(from, to) || isImpossible(to, from)) {
      throw this == EXPLICIT
          ? new SqlError(
              529,
              "Explicit conversion from data type "
                  + from.sqlName()
                  + " to "
                  + to.sqlName()
                  + " is not allowed.")
          : new SqlError(
              206,
              "Operand type clash: " + from.sqlName() + " is incompatible with " + to.sqlName());
    }
    boolean needsCast =
        (from.isText() && to.isBytes()) || (from.isTemporal() && (to.isNumber() || to.isBytes()));
    if (needsCast && this != EXPLICIT) {
      throw new SqlError(
          257,
          "Implicit conversion from data type "
              + from.sqlName()
              + " to "
              + to.sqlName()
              + " is not allowed. Use the CONVERT function to run this query.");
    }
  }

  private static boolean isImpossible(Kind one, Kind other) {
    return (one == Kind.UNIQUEIDENTIFIER && (other.isNumber() || other.isTemporal()))
        || (one.isNumber() && other.isTemporal() && !other.isLegacyDateTime())
        || (one == Kind.DATE && other == Kind.TIME);
  }
}
