package io.sealift.sandbox.standin.catalog;

/** The PostgreSQL table locks that stand for SQL Server's. */
public enum LockMode {
  /** Schema stability: waits only for {@link #EXCLUSIVE}. */
  READ("ACCESS SHARE"),
  /** Intent exclusive. */
  WRITE("ROW EXCLUSIVE"),
  SHARED("SHARE"),
  UPDATE("SHARE ROW EXCLUSIVE"),
  /** Exclusive, and schema modification. */
  EXCLUSIVE("ACCESS EXCLUSIVE");

  private final String sql;

  LockMode(String sql) {
    this.sql = sql;
  }

  String sql() {
    return sql;
  }
}
