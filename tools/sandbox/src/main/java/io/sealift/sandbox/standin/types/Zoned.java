package io.sealift.sandbox.standin.types;

/** A datetimeoffset value. */
public record Zoned(long utcTicks, int offsetMinutes) {
  public long localTicks() {
    return utcTicks + offsetMinutes * Ticks.MINUTE;
  }
}
