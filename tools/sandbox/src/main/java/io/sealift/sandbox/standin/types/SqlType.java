package io.sealift.sandbox.standin.types;

/**
 * A complete data type.
 *
 * @param length UTF-16 units, bytes or decimal digits, as the kind has it; or {@link #MAX}
 */
public record SqlType(Kind kind, int length, int scale, Collation collation) {
  public static final int MAX = -1;

  public static final SqlType BIT = of(Kind.BIT);
  public static final SqlType SMALLINT = of(Kind.SMALLINT);
  public static final SqlType INT = of(Kind.INT);
  public static final SqlType BIGINT = of(Kind.BIGINT);
  public static final SqlType FLOAT = of(Kind.FLOAT);
  public static final SqlType SYSNAME = sized(Kind.NVARCHAR, 128);
  public static final SqlType LONG_TEXT = sized(Kind.NVARCHAR, MAX);

  /** The type that the kind's bare name declares. */
  public static SqlType of(Kind kind) {
    return switch (kind) {
      case BINARY, VARBINARY, CHAR, VARCHAR, NCHAR, NVARCHAR, BIT -> sized(kind, 1);
      case TIMESTAMP -> sized(kind, 8);
      case TINYINT -> sized(kind, 3);
      case SMALLINT -> sized(kind, 5);
      case INT -> sized(kind, 10);
      case BIGINT -> sized(kind, 19);
      case SMALLMONEY -> scaled(kind, 10, 4);
      case MONEY -> scaled(kind, 19, 4);
      case DECIMAL, NUMERIC -> sized(kind, 18);
      case REAL -> sized(kind, 24);
      case FLOAT -> sized(kind, 53);
      case UNIQUEIDENTIFIER, DATE, SMALLDATETIME -> sized(kind, 0);
      case DATETIME -> scaled(kind, 0, 3);
      case TIME, DATETIME2, DATETIMEOFFSET -> scaled(kind, 0, 7);
    };
  }

  public static SqlType sized(Kind kind, int length) {
    return scaled(kind, length, 0);
  }

  public static SqlType scaled(Kind kind, int length, int scale) {
    return new SqlType(kind, length, scale, Collation.DEFAULT);
  }

  /** The type of a string or binary literal of this length. */
  public static SqlType holding(Kind kind, int length) {
    return sized(kind, length > kind.longest() ? MAX : Math.max(1, length));
  }

  public SqlType collated(Collation other) {
    return new SqlType(kind, length, scale, other);
  }

  /** Whether this is a char or varchar in which a character can take several bytes. */
  public boolean isMultiByte() {
    return kind.isText() && !kind.isUnicode() && collation.codePage() != CodePage.WESTERN;
  }

  public boolean isMax() {
    return length == MAX;
  }

  /** Whether a text or binary value of this length is too long. */
  public boolean isShorterThan(int actual) {
    return !isMax() && length < actual;
  }

  /** As sys.columns.max_length. */
  public int maxBytes() {
    int timeBytes = scale <= 2 ? 3 : scale <= 4 ? 4 : 5;
    return switch (kind) {
      case BINARY, VARBINARY, CHAR, VARCHAR, TIMESTAMP -> length;
      case NCHAR, NVARCHAR -> isMax() ? MAX : 2 * length;
      case UNIQUEIDENTIFIER -> 16;
      case BIT, TINYINT -> 1;
      case SMALLINT -> 2;
      case DATE -> 3;
      case INT, SMALLMONEY, REAL, SMALLDATETIME -> 4;
      case BIGINT, MONEY, FLOAT, DATETIME -> 8;
      case DECIMAL, NUMERIC -> length <= 9 ? 5 : length <= 19 ? 9 : length <= 28 ? 13 : 17;
      case TIME -> timeBytes;
      case DATETIME2 -> timeBytes + 3;
      case DATETIMEOFFSET -> timeBytes + 5;
    };
  }

  /** As sys.columns.precision. */
  public int precision() {
    int fraction = scale == 0 ? 0 : scale + 1;
    return switch (kind) {
      case BINARY, VARBINARY, CHAR, VARCHAR, NCHAR, NVARCHAR, TIMESTAMP, UNIQUEIDENTIFIER -> 0;
      case BIT, TINYINT, SMALLINT, INT, BIGINT, SMALLMONEY, MONEY, DECIMAL, NUMERIC, REAL, FLOAT ->
          length;
      case DATE -> 10;
      case SMALLDATETIME -> 16;
      case TIME -> 8 + fraction;
      case DATETIME, DATETIME2 -> 19 + fraction;
      case DATETIMEOFFSET -> 26 + fraction;
    };
  }

  /** The least value of an integer type, or of a money type in ten-thousandths. */
  public long minimum() {
    return maxBytes() == 1 ? 0 : -maximum() - 1;
  }

  /** The greatest value of an integer type, or of a money type in ten-thousandths. */
  public long maximum() {
    return maxBytes() == 1 ? 255 : Long.MAX_VALUE >> (64 - 8 * maxBytes());
  }
}
