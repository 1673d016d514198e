package io.sealift.extractor.clickhouse.sql;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A manifest's {@code where} or {@code expression}, in a form that cannot reach outside itself. */
public record Fragment(List<Token> tokens) {
  /** Throws {@link IllegalArgumentException}, whose message says what is wrong with the text. */
  public static Fragment parse(String text) {
    List<Token> tokens = Lexer.tokens(text);
    if (tokens.isEmpty()) {
      throw new IllegalArgumentException("it is empty");
    }
    Deque<String> closers = new ArrayDeque<>();
    for (Token token : tokens) {
      if (token.is("(") || token.is("[")) {
        closers.push(token.is("(") ? ")" : "]");
      } else if ((token.is(")") || token.is("]")) && !token.text().equals(closers.poll())) {
        throw new IllegalArgumentException("a '" + token.text() + "' closes nothing");
      } else if (token.is(";") || token.is("#")) {
        throw new IllegalArgumentException("it holds a '" + token.text() + "'");
      }
    }
    if (!closers.isEmpty()) {
      throw new IllegalArgumentException("a '" + closers.peek() + "' is missing");
    }
    return new Fragment(tokens);
  }

  /** In parentheses, and without comments. */
  public String sql() {
    return "(" + Lexer.join(tokens) + ")";
  }

  /** Every name that could be a column's. */
  public Set<String> names() {
    return tokens.stream().filter(Token::isName).map(Token::value).collect(Collectors.toSet());
  }

  /** The server may run a subquery, or look a value up, while it only analyses a statement. */
  public boolean mayReadRows() {
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.is("SELECT")
          || token.text().matches("(?i)(dictGet|joinGet).*|file")
          || (token.is("IN") && i + 1 < tokens.size() && tokens.get(i + 1).isName())) {
        return true;
      }
    }
    return false;
  }
}
