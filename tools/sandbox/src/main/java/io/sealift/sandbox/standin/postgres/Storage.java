package io.sealift.sandbox.standin.postgres;

import io.sealift.sandbox.standin.types.Collation;
import io.sealift.sandbox.standin.types.SqlType;
import io.sealift.sandbox.standin.types.Value;
import io.sealift.sandbox.standin.types.Zoned;
import java.math.BigDecimal;
import java.util.HexFormat;

/**
 * How PostgreSQL holds SQL Server's values.
 *
 * <p>Text is {@code bpchar}, which keeps trailing spaces and ignores them in comparisons. Each
 * UTF-16 unit is one character, so lengths and positions agree with SQL Server's; U+0000 and the
 * surrogates, which PostgreSQL refuses, move to plane 15, where no unit can otherwise be. Temporal
 * values are ticks in a {@code bigint}. A datetimeoffset is its UTC ticks in a {@code numeric}
 * whose display scale, which comparisons ignore too, carries the offset.
 */
public final class Storage {
  static final int PLANE_15 = 0xf0000;

  private Storage() {}

  public static String typeName(SqlType type) {
    return switch (type.kind().family()) {
      case BYTES -> "bytea";
      case TEXT -> "bpchar";
      case GUID -> "uuid";
      case INTEGER -> "int" + width(type);
      case EXACT -> "numeric(" + type.length() + "," + type.scale() + ")";
      case FLOATING -> "float" + width(type);
      case TICKS -> "int8";
      case ZONED -> "numeric";
    };
  }

  /** The bytes of a stored integer or floating-point number. */
  public static int width(SqlType type) {
    return Math.max(2, type.maxBytes());
  }

  /** The COLLATE clause that the type needs, if any. */
  public static String collate(SqlType type) {
    if (!type.kind().isText()) {
      return "";
    }
    Collation collation = type.collation();
    if (collation.isBinary()) {
      return " COLLATE \"C\"";
    }
    return " COLLATE "
        + (collation.ignoresAccents() ? "ci_ai" : collation.ignoresCase() ? "ci_as" : "cs_as");
  }

  /** Gives SQL the stored type and collation. */
  public static String typed(String sql, SqlType type) {
    return "((" + sql + ")::" + typeName(type) + collate(type) + ")";
  }

  public static String literal(Value value) {
    Object content = value.content();
    if (content == null) {
      return typed("NULL", value.type());
    }
    String text =
        switch (value.type().kind().family()) {
          case BYTES -> "\\x" + HexFormat.of().formatHex((byte[]) content);
          case TEXT, GUID, INTEGER, EXACT, FLOATING, TICKS -> content.toString();
          case ZONED -> numeric((Zoned) content).toPlainString();
        };
    return typed(quote(text), value.type());
  }

  /** A string constant with no type yet. */
  public static String quote(String text) {
    return "'" + map(text).replace("'", "''") + "'";
  }

  /** Names a constraint or index so that an error can tell what the user called it. */
  public static String label(String unique, String given) {
    return "\"" + unique + " " + map(given).replace("\"", "\"\"") + "\"";
  }

  /** Text as a client wrote it, from text that PostgreSQL returned. */
  public static String unmap(String stored) {
    StringBuilder text = new StringBuilder(stored.length());
    stored.codePoints().forEach(point -> text.append((char) point));
    return text.toString();
  }

  static boolean isMoved(int unit) {
    return unit == 0 || Character.isSurrogate((char) unit);
  }

  static BigDecimal numeric(Zoned value) {
    int offset = value.offsetMinutes();
    return BigDecimal.valueOf(value.utcTicks()).setScale(offset < 0 ? -2 * offset - 1 : 2 * offset);
  }

  static Zoned zoned(BigDecimal stored) {
    int scale = stored.scale();
    return new Zoned(stored.longValue(), scale % 2 == 0 ? scale / 2 : -(scale + 1) / 2);
  }

  private static String map(String text) {
    StringBuilder mapped = new StringBuilder(text.length());
    text.chars().forEach(unit -> mapped.appendCodePoint(isMoved(unit) ? PLANE_15 + unit : unit));
    return mapped.toString();
  }
}
