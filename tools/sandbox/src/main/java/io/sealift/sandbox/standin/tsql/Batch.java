package io.sealift.sandbox.standin.tsql;

import io.sealift.sandbox.standin.types.SqlType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** A parsed batch. Its variables exist from its start, wherever they are declared. */
public record Batch(Statement.Block body, Map<String, SqlType> variables) {
  /** A parameter of a dynamic batch. */
  public record Parameter(String name, SqlType type, boolean output) {}

  public static Batch parse(String text, Set<String> parameters) {
    return new StatementParser(new Tokens(text, parameters)).batch();
  }

  /** Parses a list such as {@code @P0 int, @P1 nvarchar(4000) OUTPUT}. */
  public static List<Parameter> parameters(String text) {
    if (text.isBlank()) {
      return List.of();
    }
    return whole(
        text,
        tokens ->
            tokens.list(
                () -> {
                  String name = tokens.declareVariable();
                  tokens.accept("AS");
                  return new Parameter(
                      name, TypeParser.parse(tokens, 1), tokens.acceptAny("OUTPUT", "OUT"));
                }));
  }

  public static Expression expression(String text) {
    return whole(text, tokens -> new ExpressionParser(tokens).expression());
  }

  public static Query query(String text) {
    return whole(text, tokens -> new QueryParser(tokens).statement());
  }

  public static ObjectName objectName(String text) {
    return whole(text, Tokens::objectName);
  }

  private static <T> T whole(String text, Function<Tokens, T> parser) {
    Tokens tokens = new Tokens(text, Set.of());
    T result = parser.apply(tokens);
    tokens.expectEnd();
    return result;
  }
}
