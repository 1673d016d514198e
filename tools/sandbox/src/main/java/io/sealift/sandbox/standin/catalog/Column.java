package io.sealift.sandbox.standin.catalog;

import io.sealift.sandbox.standin.types.Kind;
import io.sealift.sandbox.standin.types.SqlType;

/**
 * A column of a table or a view.
 *
 * @param stored its name in PostgreSQL
 * @param formula the T-SQL of a computed column, which is not stored; else empty
 * @param fallback the T-SQL of its default; else empty
 */
public record Column(
    int id,
    String name,
    String stored,
    SqlType type,
    boolean nullable,
    boolean identity,
    String formula,
    String fallback) {
  public boolean isComputed() {
    return !formula.isEmpty();
  }

  public boolean isRowVersion() {
    return type.kind() == Kind.TIMESTAMP;
  }
}
