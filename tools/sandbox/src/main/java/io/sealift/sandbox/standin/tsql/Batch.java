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

  /** An inline table-valued function. */
  public record InlineFunction(List<Parameter> parameters, Query query) {}

  /** A call of one, as a security policy makes it. */
  public record FunctionCall(ObjectName function, List<Expression> arguments) {}

  public static Batch parse(String text, Set<String> parameters) {
    return new StatementParser(new Tokens(text, parameters)).batch();
  }

  /** Parses a list such as {@code @P0 int, @P1 nvarchar(4000) OUTPUT}. */
  public static List<Parameter> parameters(String text) {
    if (text.isBlank()) {
      return List.of();
    }
    return whole(text, tokens -> tokens.list(() -> parameter(tokens)));
  }

  private static Parameter parameter(Tokens tokens) {
    String name = tokens.declareVariable();
    tokens.accept("AS");
    return new Parameter(name, TypeParser.parse(tokens, 1), tokens.acceptAny("OUTPUT", "OUT"));
  }

  /** Parses what follows the name in CREATE FUNCTION. */
  public static InlineFunction function(String text) {
    return whole(
        text,
        tokens -> {
          List<Parameter> parameters = tokens.parenthesizedList(() -> parameter(tokens));
          tokens.expect("RETURNS");
          tokens.expect("TABLE");
          tokens.accept("WITH", "SCHEMABINDING");
          tokens.accept("AS");
          tokens.expect("RETURN");
          Query query = new QueryParser(tokens).statement();
          tokens.accept(";");
          return new InlineFunction(parameters, query);
        });
  }

  public static FunctionCall call(String text) {
    return whole(
        text,
        tokens ->
            new FunctionCall(
                tokens.objectName(),
                tokens.parenthesizedList(new ExpressionParser(tokens)::scalar)));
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
