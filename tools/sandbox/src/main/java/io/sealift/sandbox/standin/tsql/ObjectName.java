package io.sealift.sandbox.standin.tsql;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The name of a table or other object as written. Omitted parts are empty. */
public record ObjectName(String database, String schema, String name) {
  public boolean isTemporary() {
    return name.startsWith("#");
  }

  /** Temporary tables share a schema that no system view shows. */
  public String schemaOrDefault() {
    return isTemporary() ? "#" : schema.isEmpty() ? "dbo" : schema;
  }

  @Override
  public String toString() {
    return Stream.of(database, schema, name)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("."));
  }
}
