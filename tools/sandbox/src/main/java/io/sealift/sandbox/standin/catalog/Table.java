package io.sealift.sandbox.standin.catalog;

import io.sealift.sandbox.standin.tsql.Batch;
import io.sealift.sandbox.standin.tsql.Expression;
import io.sealift.sandbox.standin.types.SqlError;
import java.util.List;
import java.util.Optional;

/**
 * A table, a view or a system view.
 *
 * @param stored its name in PostgreSQL
 * @param query the T-SQL of a user's view, which is not stored; else empty
 * @param predicates those of the enabled security policies
 * @param triggers the enabled ones
 */
public record Table(
    int id,
    int schemaId,
    String name,
    String stored,
    List<Column> columns,
    String query,
    List<Predicate> predicates,
    List<Trigger> triggers) {
  /** A trigger's events are INSERT, UPDATE and DELETE. */
  public record Trigger(boolean insteadOf, List<String> events, String body) {}

  /** A predicate either hides the rows that fail it, or blocks their insertion. */
  public record Predicate(
      boolean blocks, List<Expression> arguments, Batch.InlineFunction function) {}

  public static String storedName(int id) {
    return "standin_data.t" + id;
  }

  public boolean isSystem() {
    return id < 0;
  }

  public boolean isTemporary() {
    return schemaId == 0;
  }

  public boolean isView() {
    return !query.isEmpty();
  }

  public String identitySequence() {
    return "standin_data.s" + id;
  }

  public Optional<Column> findColumn(String wanted) {
    return columns.stream().filter(column -> Names.same(column.name(), wanted)).findFirst();
  }

  public Column column(String wanted) {
    return findColumn(wanted)
        .orElseThrow(() -> new SqlError(207, "Invalid column name '" + wanted + "'."));
  }

  public Optional<Column> identity() {
    return columns.stream().filter(Column::identity).findFirst();
  }
}
