package io.sealift.sandbox.standin.types;

/** Arithmetic on 100 ns ticks since 0001-01-01. */
public final class Ticks {
  public static final long SECOND = 10_000_000;
  public static final long MINUTE = 60 * SECOND;
  public static final long DAY = 1440 * MINUTE;
  public static final long YEAR_1900 = 693_595 * DAY;

  public static final long YEAR_10000 = 3_652_059 * DAY;

  private static final long YEAR_1753 = 639_905 * DAY;
  private static final long[] UNITS = {SECOND, 1_000_000, 100_000, 10_000, 1000, 100, 10, 1};

  private Ticks() {}

  /** The ticks in the last digit of a fraction of a second that has this many digits. */
  public static long unit(int scale) {
    return UNITS[scale];
  }

  /** A time of day in datetime's unit, 1/300 of a second. */
  public static long toThreeHundredths(long time) {
    return (time * 3 + 50_000) / 100_000;
  }

  public static long fromThreeHundredths(long count) {
    return (count * 100_000 + 1) / 3;
  }

  /** Rounds to the type's precision, and checks its range. */
  public static long fit(long ticks, SqlType type) {
    Kind kind = type.kind();
    long time = ticks % DAY;
    if (kind == Kind.DATE) {
      return ticks - time;
    }
    if (!kind.isLegacyDateTime()) {
      long unit = unit(type.scale());
      long rounded = (ticks + unit / 2) / unit * unit;
      return kind == Kind.TIME ? rounded % DAY : Math.min(rounded, YEAR_10000 - unit);
    }
    long rounded = ticks - time + fromThreeHundredths(toThreeHundredths(time));
    boolean inRange = rounded >= YEAR_1753 && rounded < YEAR_10000;
    if (kind == Kind.SMALLDATETIME) {
      rounded = (rounded + MINUTE / 2) / MINUTE * MINUTE;
      inRange = rounded >= YEAR_1900 && rounded < YEAR_1900 + 65_536 * DAY;
    }
    if (!inRange) {
      throw new SqlError(
          242,
          "The conversion to a "
              + kind.sqlName()
              + " data type resulted in an out-of-range value.");
    }
    return rounded;
  }
}
