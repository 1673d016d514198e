package io.sealift.sandbox.standin.translation;

import io.sealift.sandbox.standin.catalog.Column;
import io.sealift.sandbox.standin.catalog.Names;
import io.sealift.sandbox.standin.types.SqlError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that a name in an expression can mean. */
public record Scope(@Nullable Scope outer, List<Field> fields) {
  public static final Scope EMPTY = new Scope(null, List.of());

  /** The table's id is 0, and the column null, for a column of a derived table. */
  public record Field(
      String qualifier, String name, Typed value, int tableId, @Nullable Column column) {
    /** As seen through an outer join. */
    Field optional() {
      return new Field(
          qualifier, name, Typed.column(value.sql(), value.type(), true), tableId, column);
    }
  }

  Field resolve(String qualifier, String name) {
    List<Field> visible = qualified(qualifier);
    String key = Names.key(name);
    List<Field> matches =
        visible.stream().filter(field -> Names.key(field.name()).equals(key)).toList();
    if (matches.size() > 1) {
      throw new SqlError(209, "Ambiguous column name '" + name + "'.");
    }
    if (matches.size() == 1) {
      return matches.get(0);
    }
    boolean unknownQualifier = !qualifier.isEmpty() && visible.isEmpty();
    if (outer != null && !outer.equals(EMPTY) && (qualifier.isEmpty() || unknownQualifier)) {
      return outer.resolve(qualifier, name);
    }
    if (unknownQualifier) {
      throw new SqlError(
          4104, "The multi-part identifier \"" + qualifier + "." + name + "\" could not be bound.");
    }
    boolean system = visible.stream().anyMatch(field -> field.tableId() < 0);
    throw new SqlError(
        207,
        "Invalid column name '"
            + name
            + "'."
            + (system ? " The stand-in's system views lack some columns." : ""));
  }

  List<Field> qualified(String qualifier) {
    return qualifier.isEmpty()
        ? fields
        : fields.stream().filter(field -> Names.same(field.qualifier(), qualifier)).toList();
  }
}
