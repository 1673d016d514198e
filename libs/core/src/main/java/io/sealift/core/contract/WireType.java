package io.sealift.core.contract;

/**
 * What a payload's column holds: the source's values, not yet judged against the target's type.
 *
 * @param size see each {@link Kind}; else 0
 * @param scale digits after the point of a decimal, timestamp or time; else 0
 */
public record WireType(Kind kind, int size, int scale) {
  public enum Kind {
    BOOLEAN,
    /** Size: 1, 2, 4, 8, 16 or 32 bytes. */
    SIGNED,
    /** Size: 1, 2, 4, 8, 16 or 32 bytes. */
    UNSIGNED,
    /** Size: 4 or 8 bytes. */
    FLOAT,
    /** Size: up to 76 digits. */
    DECIMAL,
    /** Any bytes. */
    STRING,
    /** Size: the bytes in every value. */
    FIXED_STRING,
    /** An enum's name or an address. Size: the UTF-16 units in the longest. */
    LABEL,
    UUID,
    DATE,
    /** An instant. */
    TIMESTAMP,
    TIME
  }

  public static WireType of(Kind kind) {
    return new WireType(kind, 0, 0);
  }
}
