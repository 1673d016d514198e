package io.sealift.sandbox.standin.types;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;

/** Converts the values that clients send: literals, parameters and bulk rows. */
public final class Values {
  private static final Pattern INTEGER = Pattern.compile("[+-]?[0-9]*");
  private static final Pattern DECIMAL = Pattern.compile("[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)");
  private static final Pattern FLOAT = Pattern.compile(DECIMAL.pattern() + "([eE][+-]?[0-9]+)?");

  private Values() {}

  /** Whether {@link #convert} knows this pair of kinds. PostgreSQL converts the others. */
  public static boolean converts(Kind from, Kind to) {
    return switch (to.family()) {
      case BYTES -> from.isBytes();
      case TEXT -> from.isText();
      case GUID -> from.isText() || from == to;
      case INTEGER, EXACT, FLOATING -> from.isText() || from.isNumber();
      case TICKS, ZONED -> from.isText() || from.isTemporal();
    };
  }

  public static Object convert(Object value, SqlType from, SqlType to, Conversion occasion) {
    return switch (to.kind().family()) {
      case BYTES -> bytes((byte[]) value, to, occasion);
      case TEXT -> text((String) value, to, occasion);
      case GUID -> value instanceof String text ? guid(text) : value;
      case INTEGER -> integer(value, from, to);
      case EXACT -> exact(value, from, to);
      case FLOATING -> floating(value, from, to);
      case TICKS ->
          value instanceof String text
              ? new TemporalParser().ticks(text, to)
              : Ticks.fit(localTicks(value, from), to);
      case ZONED -> zoned(value, from, to);
    };
  }

  /** Checks a whole number against an integer type. */
  public static long fit(long value, SqlType from, SqlType to) {
    if (to.kind() == Kind.BIT) {
      return value == 0 ? 0 : 1;
    }
    if (value < to.minimum() || value > to.maximum()) {
      throw new SqlError(overflowNumber(from.kind(), to.kind()), overflowMessage(to));
    }
    return value;
  }

  /** The number of the error that an integer out of range raises. */
  public static int overflowNumber(Kind from, Kind to) {
    if (from.isText()) {
      return to == Kind.BIGINT ? 8114 : to == Kind.INT ? 248 : 244;
    }
    if (from.family() == Kind.Family.FLOATING && to != Kind.BIGINT) {
      return 232;
    }
    return from == Kind.INT || from == Kind.SMALLINT ? 220 : 8115;
  }

  private static String overflowMessage(SqlType to) {
    return "Arithmetic overflow error converting expression to data type "
        + to.kind().sqlName()
        + ".";
  }

  private static SqlError truncated() {
    return new SqlError(2628, "String or binary data would be truncated.");
  }

  private static byte[] bytes(byte[] value, SqlType to, Conversion occasion) {
    if (!to.isShorterThan(value.length)) {
      return to.kind().isPadded() ? Arrays.copyOf(value, to.length()) : value;
    }
    for (int index = to.length(); occasion == Conversion.STORE && index < value.length; index++) {
      if (value[index] != 0) {
        throw truncated();
      }
    }
    return Arrays.copyOf(value, to.length());
  }

  private static String text(String value, SqlType to, Conversion occasion) {
    CodePage page = to.collation().codePage();
    String text = to.kind().isUnicode() ? value : page.narrow(value);
    String kept = text;
    if (to.isShorterThan(storedLength(text, to))) {
      kept = to.kind().isUnicode() ? text.substring(0, to.length()) : page.cut(text, to.length());
    }
    if (occasion == Conversion.STORE
        && kept.length() < text.length()
        && text.chars().skip(kept.length()).anyMatch(unit -> unit != ' ')) {
      throw truncated();
    }
    return to.kind().isPadded() ? kept + " ".repeat(to.length() - storedLength(kept, to)) : kept;
  }

  private static int storedLength(String text, SqlType type) {
    return type.isMultiByte() ? type.collation().codePage().encode(text).length : text.length();
  }

  /** Whatever follows the 36 characters is ignored, as in SQL Server. */
  public static UUID guid(CharSequence text) {
    int start = text.length() >= 38 && text.charAt(0) == '{' && text.charAt(37) == '}' ? 1 : 0;
    long high = 0;
    long low = 0;
    for (int index = 0; index < 36; index++) {
      char character = start + index < text.length() ? text.charAt(start + index) : ' ';
      boolean dash = index == 8 || index == 13 || index == 18 || index == 23;
      if (dash ? character != '-' : !HexFormat.isHexDigit(character)) {
        throw new SqlError(
            8169, "Conversion failed when converting from a character string to uniqueidentifier.");
      }
      if (!dash) {
        high = (high << 4) | (low >>> 60);
        low = (low << 4) | HexFormat.fromHexDigit(character);
      }
    }
    return new UUID(high, low);
  }

  private static long integer(Object value, SqlType from, SqlType to) {
    if (value instanceof Long whole) {
      return fit(whole, from, to);
    }
    BigDecimal number =
        value instanceof String text ? parseInteger(text.trim(), from, to) : number(value);
    if (to.kind() == Kind.BIT) {
      return number.signum() == 0 ? 0 : 1;
    }
    BigInteger whole =
        number
            .setScale(0, from.kind().isMoney() ? RoundingMode.HALF_UP : RoundingMode.DOWN)
            .toBigInteger();
    if (whole.bitLength() > 63) {
      throw new SqlError(overflowNumber(from.kind(), to.kind()), overflowMessage(to));
    }
    return fit(whole.longValue(), from, to);
  }

  private static BigDecimal parseInteger(String text, SqlType from, SqlType to) {
    if (to.kind() == Kind.BIT
        && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
      return text.equalsIgnoreCase("true") ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    if (!INTEGER.matcher(text).matches()) {
      throw notConvertible(to.kind() == Kind.BIGINT ? 8114 : 245, from, to);
    }
    return DECIMAL.matcher(text).matches() ? new BigDecimal(text) : BigDecimal.ZERO;
  }

  private static BigDecimal exact(Object value, SqlType from, SqlType to) {
    if (value instanceof String text && !DECIMAL.matcher(text.trim()).matches()) {
      throw notConvertible(to.kind().isMoney() ? 235 : 8114, from, to);
    }
    BigDecimal rounded = number(value).setScale(to.scale(), RoundingMode.HALF_UP);
    boolean fits =
        to.kind().isMoney()
            ? rounded.unscaledValue().bitLength() < 8 * to.maxBytes()
            : rounded.precision() <= to.length();
    if (!fits) {
      throw new SqlError(8115, overflowMessage(to));
    }
    return rounded;
  }

  private static double floating(Object value, SqlType from, SqlType to) {
    double number;
    if (value instanceof String text) {
      if (!text.isBlank() && !FLOAT.matcher(text.trim()).matches()) {
        throw notConvertible(8114, from, to);
      }
      number = text.isBlank() ? 0 : Double.parseDouble(text);
    } else {
      number = ((Number) value).doubleValue();
    }
    return fit(number, to);
  }

  /** Rounds to a floating type, and checks its range. */
  public static double fit(double value, SqlType to) {
    double rounded = to.kind() == Kind.REAL ? (double) (float) value : value;
    if (!Double.isFinite(rounded)) {
      throw new SqlError(232, overflowMessage(to));
    }
    return rounded;
  }

  private static BigDecimal number(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal;
    }
    return value instanceof Double floating
        ? new BigDecimal(floating)
        : new BigDecimal(value.toString().trim());
  }

  private static Zoned zoned(Object value, SqlType from, SqlType to) {
    if (value instanceof Zoned zoned) {
      return new Zoned(Ticks.fit(zoned.utcTicks(), to), zoned.offsetMinutes());
    }
    return value instanceof String text
        ? new TemporalParser().zoned(text, to)
        : new Zoned(Ticks.fit(localTicks(value, from), to), 0);
  }

  private static long localTicks(Object value, SqlType from) {
    if (value instanceof Zoned zoned) {
      return zoned.localTicks();
    }
    return (Long) value + (from.kind() == Kind.TIME ? Ticks.YEAR_1900 : 0);
  }

  private static SqlError notConvertible(int number, SqlType from, SqlType to) {
    return new SqlError(
        number,
        "Error converting data type " + from.kind().sqlName() + " to " + to.kind().sqlName() + ".");
  }
}
