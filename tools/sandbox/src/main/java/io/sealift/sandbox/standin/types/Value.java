package io.sealift.sandbox.standin.types;

import org.jspecify.annotations.Nullable;

/** A value with its type. The content's class is that of the type's {@link Kind.Family}. */
public record Value(SqlType type, @Nullable Object content) {
  public static Value of(SqlType type, long number) {
    return new Value(type, number);
  }

  public static Value text(String text) {
    return new Value(SqlType.holding(Kind.NVARCHAR, text.length()), text);
  }
}
