package io.sealift.core.manifest;

import org.jspecify.annotations.Nullable;

/**
 * A table's name, unquoted.
 *
 * @param qualifier the ClickHouse database or SQL Server schema; null for the connection's default
 */
public record TableName(@Nullable String qualifier, String name) {
  /** For people. Never use it in SQL. */
  @Override
  public String toString() {
    return qualifier == null ? name : qualifier + "." + name;
  }
}
