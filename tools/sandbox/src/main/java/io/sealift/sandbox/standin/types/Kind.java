package io.sealift.sandbox.standin.types;

import java.util.Locale;

/** SQL Server's base types, from the lowest conversion precedence to the highest. */
public enum Kind {
  BINARY(173, Family.BYTES),
  VARBINARY(165, Family.BYTES),
  CHAR(175, Family.TEXT),
  VARCHAR(167, Family.TEXT),
  NCHAR(239, Family.TEXT),
  NVARCHAR(231, Family.TEXT),
  UNIQUEIDENTIFIER(36, Family.GUID),
  /** Also known as rowversion. */
  TIMESTAMP(189, Family.BYTES),
  BIT(104, Family.INTEGER),
  TINYINT(48, Family.INTEGER),
  SMALLINT(52, Family.INTEGER),
  INT(56, Family.INTEGER),
  BIGINT(127, Family.INTEGER),
  SMALLMONEY(122, Family.EXACT),
  MONEY(60, Family.EXACT),
  DECIMAL(106, Family.EXACT),
  NUMERIC(108, Family.EXACT),
  REAL(59, Family.FLOATING),
  FLOAT(62, Family.FLOATING),
  TIME(41, Family.TICKS),
  DATE(40, Family.TICKS),
  SMALLDATETIME(58, Family.TICKS),
  DATETIME(61, Family.TICKS),
  DATETIME2(42, Family.TICKS),
  DATETIMEOFFSET(43, Family.ZONED);

  /** Kinds whose values share a Java class. */
  public enum Family {
    /** {@code byte[]}. */
    BYTES,
    /** {@link String}. */
    TEXT,
    /** {@link java.util.UUID}. */
    GUID,
    /** {@link Long}. */
    INTEGER,
    /** {@link java.math.BigDecimal}, at the type's scale. */
    EXACT,
    /** {@link Double}. */
    FLOATING,
    /** {@link Long}: 100 ns ticks since 0001-01-01, or since midnight for a time. */
    TICKS,
    /** {@link Zoned}. */
    ZONED
  }

  private final int systemTypeId;
  private final Family family;

  Kind(int systemTypeId, Family family) {
    this.systemTypeId = systemTypeId;
    this.family = family;
  }

  public int systemTypeId() {
    return systemTypeId;
  }

  public Family family() {
    return family;
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isText() {
    return family == Family.TEXT;
  }

  public boolean isBytes() {
    return family == Family.BYTES;
  }

  public boolean isInteger() {
    return family == Family.INTEGER;
  }

  public boolean isNumber() {
    return isInteger() || family == Family.EXACT || family == Family.FLOATING;
  }

  public boolean isTemporal() {
    return family == Family.TICKS || family == Family.ZONED;
  }

  public boolean isUnicode() {
    return this == NCHAR || this == NVARCHAR;
  }

  public boolean isPadded() {
    return this == CHAR || this == NCHAR || this == BINARY || this == TIMESTAMP;
  }

  public boolean isDecimal() {
    return this == DECIMAL || this == NUMERIC;
  }

  public boolean isMoney() {
    return this == MONEY || this == SMALLMONEY;
  }

  public boolean isLegacyDateTime() {
    return this == DATETIME || this == SMALLDATETIME;
  }

  /** The longest length that can be declared without {@code max}. */
  public int longest() {
    return isUnicode() ? 4000 : 8000;
  }
}
