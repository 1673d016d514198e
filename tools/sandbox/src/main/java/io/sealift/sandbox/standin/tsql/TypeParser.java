package io.sealift.sandbox.standin.tsql;

import io.sealift.sandbox.standin.types.Kind;
import io.sealift.sandbox.standin.types.SqlError;
import io.sealift.sandbox.standin.types.SqlType;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Parses data types. */
final class TypeParser {
  private static final Map<String, String> SYNONYMS =
      Map.of("INTEGER", "INT", "DEC", "DECIMAL", "ROWVERSION", "TIMESTAMP", "CHARACTER", "CHAR");
  private static final Set<String> MISSING =
      Set.of(
          "TEXT", "NTEXT", "IMAGE", "XML", "SQL_VARIANT", "GEOGRAPHY", "GEOMETRY", "HIERARCHYID");

  private TypeParser() {}

  /** A text or binary type with no length has the default one: 1 if declared, 30 in a cast. */
  static SqlType parse(Tokens tokens, int defaultLength) {
    if (tokens.accept("DOUBLE", "PRECISION")) {
      return SqlType.FLOAT;
    }
    tokens.refuse("TABLE", "CURSOR");
    String written = tokens.name();
    String name = written.toUpperCase(Locale.ROOT);
    if (name.equals("SYSNAME")) {
      return SqlType.SYSNAME;
    }
    if (MISSING.contains(name)) {
      throw SqlError.unsupported("the type " + written);
    }
    Kind kind =
        Arrays.stream(Kind.values())
            .filter(known -> known.name().equals(SYNONYMS.getOrDefault(name, name)))
            .findFirst()
            .orElseThrow(() -> new SqlError(2715, "Cannot find data type " + written + "."));
    boolean sized = kind.isText() || (kind.isBytes() && kind != Kind.TIMESTAMP);
    if (!tokens.at("(")) {
      return sized ? SqlType.sized(kind, defaultLength) : SqlType.of(kind);
    }
    return tokens.parenthesized(
        () -> sized ? withLength(tokens, kind) : withPrecision(tokens, kind));
  }

  private static SqlType withLength(Tokens tokens, Kind kind) {
    if (!kind.isPadded() && tokens.accept("MAX")) {
      return SqlType.sized(kind, SqlType.MAX);
    }
    long length = positive(tokens);
    if (length > kind.longest()) {
      throw new SqlError(
          length > 8000 ? 131 : 2717,
          "The size (" + length + ") exceeds the maximum allowed (" + kind.longest() + ").");
    }
    return SqlType.sized(kind, (int) length);
  }

  private static SqlType withPrecision(Tokens tokens, Kind kind) {
    if (kind == Kind.TIME || kind == Kind.DATETIME2 || kind == Kind.DATETIMEOFFSET) {
      long scale = tokens.integer();
      if (scale < 0 || scale > 7) {
        throw new SqlError(1002, "Specified scale " + scale + " is invalid.");
      }
      return SqlType.scaled(kind, 0, (int) scale);
    }
    if (kind != Kind.FLOAT && !kind.isDecimal()) {
      throw new SqlError(
          2716, "Cannot specify a column width on data type " + kind.sqlName() + ".");
    }
    long precision = positive(tokens);
    int most = kind == Kind.FLOAT ? 53 : 38;
    if (precision > most) {
      throw new SqlError(
          2750,
          "Specified column precision "
              + precision
              + " is greater than the maximum precision of "
              + most
              + ".");
    }
    if (kind == Kind.FLOAT) {
      return SqlType.of(precision <= 24 ? Kind.REAL : Kind.FLOAT);
    }
    long scale = tokens.accept(",") ? tokens.integer() : 0;
    if (scale < 0 || scale > precision) {
      throw new SqlError(
          183, "The scale (" + scale + ") must be within the range 0 to " + precision + ".");
    }
    return SqlType.scaled(kind, (int) precision, (int) scale);
  }

  private static long positive(Tokens tokens) {
    long number = tokens.integer();
    if (number < 1) {
      throw new SqlError(1001, "Length or precision specification " + number + " is invalid.");
    }
    return number;
  }
}
