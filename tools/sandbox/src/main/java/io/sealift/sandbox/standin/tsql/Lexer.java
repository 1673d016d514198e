package io.sealift.sandbox.standin.tsql;

import io.sealift.sandbox.standin.types.SqlError;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Splits a batch into tokens. */
final class Lexer {
  private static final Set<String> PAIRS =
      Set.of("<=", ">=", "<>", "!=", "+=", "-=", "*=", "/=", "::");

  private final String source;
  private int position;

  private Lexer(String source) {
    this.source = source;
  }

  static List<Token> tokens(String source) {
    Lexer lexer = new Lexer(source);
    List<Token> tokens = new ArrayList<>();
    for (lexer.skipBlanks(); lexer.position < source.length(); lexer.skipBlanks()) {
      tokens.add(lexer.next());
    }
    tokens.add(new Token(Token.Type.END, "", "", source.length(), source.length()));
    return tokens;
  }

  private Token next() {
    int start = position;
    char first = peek(0);
    if (first == '\'') {
      return quoted(Token.Type.STRING, start, '\'');
    }
    if (first == 'N' && peek(1) == '\'') {
      position++;
      return quoted(Token.Type.UNICODE_STRING, start, '\'');
    }
    if (first == '[' || first == '"') {
      return name(quoted(Token.Type.QUOTED_NAME, start, first == '[' ? ']' : '"'));
    }
    if (first == '0' && (peek(1) == 'x' || peek(1) == 'X')) {
      position += 2;
      while (HexFormat.isHexDigit(peek(0))) {
        position++;
      }
      return new Token(
          Token.Type.BINARY, source.substring(start + 2, position), "", start, position);
    }
    if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
      return number(start);
    }
    if (startsName(first)) {
      while (startsName(peek(0)) || Character.isDigit(peek(0)) || peek(0) == '$') {
        position++;
      }
      return name(plain(first == '@' ? Token.Type.VARIABLE : Token.Type.WORD, start));
    }
    position += PAIRS.contains("" + first + peek(1)) ? 2 : 1;
    return plain(Token.Type.SYMBOL, start);
  }

  private Token plain(Token.Type type, int start) {
    String text = source.substring(start, position);
    return new Token(type, text, text.toUpperCase(Locale.ROOT), start, position);
  }

  private static Token name(Token token) {
    if (token.text().length() > 128) {
      throw new SqlError(
          103,
          "The identifier that starts with '"
              + token.text().substring(0, 128)
              + "' is too long. Maximum length is 128.");
    }
    if (token.text().isEmpty()) {
      throw new SqlError(1038, "An object or column name is missing or empty.");
    }
    return token;
  }

  private Token number(int start) {
    skipDigits();
    if (peek(0) == '.') {
      position++;
      skipDigits();
    }
    boolean signed = peek(1) == '+' || peek(1) == '-';
    if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(signed ? 2 : 1))) {
      position += 2;
      skipDigits();
    }
    return plain(Token.Type.NUMBER, start);
  }

  private Token quoted(Token.Type type, int start, char closer) {
    StringBuilder text = new StringBuilder();
    for (position++; position < source.length(); position++) {
      char character = peek(0);
      if (character == closer) {
        position++;
        if (peek(0) != closer) {
          return new Token(type, text.toString(), "", start, position);
        }
      } else if (closer == '\''
          && character == '\\'
          && (peek(1) == '\n' || (peek(1) == '\r' && peek(2) == '\n'))) {
        // In a string, a backslash before a line break continues the line, and both vanish.
        position += peek(1) == '\n' ? 1 : 2;
        continue;
      }
      text.append(character);
    }
    throw new SqlError(105, "Unclosed quotation mark after the character string.");
  }

  private void skipBlanks() {
    while (position < source.length()) {
      if (peek(0) <= ' ' || Character.isSpaceChar(peek(0))) {
        position++;
      } else if (source.startsWith("--", position)) {
        int lineEnd = source.indexOf('\n', position);
        position = lineEnd < 0 ? source.length() : lineEnd;
      } else if (source.startsWith("/*", position)) {
        skipBlockComment();
      } else {
        return;
      }
    }
  }

  private void skipBlockComment() {
    int depth = 0;
    do {
      if (position >= source.length()) {
        throw new SqlError(113, "Missing end comment mark '*/'.");
      }
      int change =
          source.startsWith("/*", position) ? 1 : source.startsWith("*/", position) ? -1 : 0;
      depth += change;
      position += change == 0 ? 1 : 2;
    } while (depth > 0);
  }

  private void skipDigits() {
    while (isDigit(peek(0))) {
      position++;
    }
  }

  private static boolean startsName(char character) {
    return Character.isLetter(character)
        || character == '_'
        || character == '@'
        || character == '#';
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  private char peek(int ahead) {
    return position + ahead < source.length() ? source.charAt(position + ahead) : 0;
  }
}
