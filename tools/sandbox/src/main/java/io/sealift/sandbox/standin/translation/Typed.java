package io.sealift.sandbox.standin.translation;

import io.sealift.sandbox.standin.postgres.Storage;
import io.sealift.sandbox.standin.types.Kind;
import io.sealift.sandbox.standin.types.SqlType;
import io.sealift.sandbox.standin.types.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A translated scalar expression. Its SQL has the stored type and collation of its T-SQL type.
 *
 * @param constant the content of a constant, if it is one and is not NULL
 */
public record Typed(
    String sql, SqlType type, boolean nullable, Origin origin, @Nullable Object constant) {
  static final Typed NULL = new Typed("NULL::int4", SqlType.INT, true, Origin.NULL, null);

  /** Where a value comes from, in rising order of the claim that its collation has. */
  public enum Origin {
    NULL,
    CONSTANT,
    COMPUTED,
    COLUMN,
    COLLATED
  }

  public static Typed of(Value value) {
    return new Typed(
        Storage.literal(value),
        value.type(),
        value.content() == null,
        Origin.CONSTANT,
        value.content());
  }

  /** The result of SQL that works on these operands. */
  static Typed computed(String sql, SqlType type, List<Typed> operands) {
    Origin origin = Origin.COMPUTED;
    for (Typed operand : operands) {
      if (operand.kind().isText() && operand.origin.compareTo(origin) > 0) {
        origin = operand.origin;
      }
    }
    return new Typed(Storage.typed(sql, type), type, true, origin, null);
  }

  static Typed computed(String sql, SqlType type) {
    return computed(sql, type, List.of());
  }

  static Typed column(String sql, SqlType type, boolean nullable) {
    return new Typed(sql, type, nullable, Origin.COLUMN, null);
  }

  public boolean isConstant() {
    return origin == Origin.CONSTANT || origin == Origin.NULL;
  }

  Kind kind() {
    return type.kind();
  }

  /** Text in the form that PostgreSQL's string functions need; any other value as it is. */
  String raw() {
    return kind().isText() ? "(raw(" + sql + ") COLLATE \"C\")" : sql;
  }
}
