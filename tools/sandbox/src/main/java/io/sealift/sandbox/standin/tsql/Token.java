package io.sealift.sandbox.standin.tsql;

/**
 * A lexical unit.
 *
 * @param text without quotes or escapes
 * @param keyword the upper-case text of a word or symbol; empty for anything else
 */
record Token(Type type, String text, String keyword, int start, int end) {
  enum Type {
    WORD,
    QUOTED_NAME,
    VARIABLE,
    STRING,
    UNICODE_STRING,
    NUMBER,
    BINARY,
    SYMBOL,
    END
  }
}
