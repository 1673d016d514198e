package io.sealift.sandbox.standin.types;

import java.time.Month;
import java.time.Year;

/** Reads the ISO 8601 forms of dates and times. Reusable, and allocates nothing for a value. */
public final class TemporalParser {
  private CharSequence text = "";
  private int position;
  private int end;
  private int offsetMinutes;

  /** Parses a value of a type other than datetimeoffset. An offset in the text is dropped. */
  public long ticks(CharSequence source, SqlType type) {
    return Ticks.fit(local(source, type.kind()), type);
  }

  public Zoned zoned(CharSequence source, SqlType type) {
    long utc = local(source, type.kind()) - offsetMinutes * Ticks.MINUTE;
    require(utc >= 0 && utc < Ticks.YEAR_10000);
    return new Zoned(Ticks.fit(utc, type), offsetMinutes);
  }

  private long local(CharSequence source, Kind kind) {
    text = source;
    position = 0;
    offsetMinutes = 0;
    end = source.length();
    while (end > 0 && source.charAt(end - 1) == ' ') {
      end--;
    }
    skipSpaces();
    long ticks = Ticks.YEAR_1900;
    if (position < end && peek(1) != ':' && peek(2) != ':') {
      ticks = date(kind);
      if (accept('T')) {
        require(position < end);
      }
      skipSpaces();
    }
    if (isDigit(peek(0))) {
      long time = time(kind);
      ticks += kind == Kind.DATE ? 0 : time;
      skipSpaces();
    }
    if (!accept('Z') && position < end) {
      boolean west = accept('-');
      require(!kind.isLegacyDateTime() && (west || accept('+')));
      int hours = digits(1, 2);
      require(accept(':'));
      int minutes = digits(1, 2);
      require(minutes < 60 && hours * 60 + minutes <= 840);
      offsetMinutes = (west ? -1 : 1) * (hours * 60 + minutes);
    }
    require(position == end);
    return ticks;
  }

  private long date(Kind kind) {
    int year = digits(4, 4);
    boolean dashed = accept('-');
    int month = digits(dashed ? 1 : 2, 2);
    require(!dashed || accept('-'));
    int day = digits(dashed ? 1 : 2, 2);
    boolean leap = Year.isLeap(year);
    if (year < 1 || month < 1 || month > 12 || day < 1 || day > Month.of(month).length(leap)) {
      require(kind.isLegacyDateTime());
      throw new SqlError(
          242,
          "The conversion of a varchar data type to a datetime data type resulted in an"
              + " out-of-range value.");
    }
    long years = year - 1L;
    long days = years * 365 + years / 4 - years / 100 + years / 400;
    return (days + Month.of(month).firstDayOfYear(leap) + day - 2) * Ticks.DAY;
  }

  private long time(Kind kind) {
    int hour = digits(1, 2);
    require(accept(':'));
    int minute = digits(1, 2);
    int second = accept(':') ? digits(1, 2) : 0;
    require(hour < 24 && minute < 60 && second < 60);
    long nanoseconds = 0;
    if (accept('.')) {
      int start = position;
      nanoseconds = digits(0, kind.isLegacyDateTime() ? 3 : 9);
      for (int count = position - start; count < 9; count++) {
        nanoseconds *= 10;
      }
    }
    return (hour * 3600L + minute * 60L + second) * Ticks.SECOND + (nanoseconds + 50) / 100;
  }

  private int digits(int least, int most) {
    int value = 0;
    int count = 0;
    for (; count < most && isDigit(peek(0)); count++) {
      value = value * 10 + (text.charAt(position++) - '0');
    }
    require(count >= least);
    return value;
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  private char peek(int ahead) {
    return position + ahead < end ? text.charAt(position + ahead) : 0;
  }

  private boolean accept(char expected) {
    boolean found = peek(0) == expected;
    if (found) {
      position++;
    }
    return found;
  }

  private void skipSpaces() {
    while (peek(0) == ' ') {
      position++;
    }
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new SqlError(
          241, "Conversion failed when converting date and/or time from character string.");
    }
  }
}
