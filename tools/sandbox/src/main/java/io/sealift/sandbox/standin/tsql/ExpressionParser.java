package io.sealift.sandbox.standin.tsql;

import io.sealift.sandbox.standin.types.CodePage;
import io.sealift.sandbox.standin.types.Collation;
import io.sealift.sandbox.standin.types.Kind;
import io.sealift.sandbox.standin.types.SqlError;
import io.sealift.sandbox.standin.types.SqlType;
import io.sealift.sandbox.standin.types.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;

/** Parses expressions and search conditions, by T-SQL's operator precedence. */
final class ExpressionParser {
  private final Tokens tokens;

  ExpressionParser(Tokens tokens) {
    this.tokens = tokens;
  }

  Expression expression() {
    return logical("OR", () -> logical("AND", this::negation));
  }

  private Expression logical(String operator, Supplier<Expression> operand) {
    List<Expression> operands = new ArrayList<>();
    do {
      operands.add(operand.get());
    } while (tokens.accept(operator));
    return operands.size() == 1 ? operands.get(0) : new Expression.Logical(operator, operands);
  }

  private Expression negation() {
    if (tokens.accept("NOT")) {
      return new Expression.Not(negation());
    }
    if (tokens.accept("EXISTS")) {
      return new Expression.Exists(subquery());
    }
    Expression left = scalar();
    if (tokens.atAny("=", "<>", "!=", "<", "<=", ">", ">=")) {
      String operator = tokens.next().keyword();
      tokens.refuse("ALL", "ANY", "SOME");
      return new Expression.Comparison(operator, left, scalar());
    }
    if (tokens.accept("IS")) {
      boolean negated = tokens.accept("NOT");
      tokens.refuse("DISTINCT");
      tokens.expect("NULL");
      return negated
          ? new Expression.Not(new Expression.IsNull(left))
          : new Expression.IsNull(left);
    }
    if (tokens.accept("NOT")) {
      return new Expression.Not(membership(left));
    }
    return tokens.atAny("IN", "LIKE", "BETWEEN") ? membership(left) : left;
  }

  private Expression membership(Expression left) {
    if (tokens.accept("LIKE")) {
      return new Expression.Like(
          left,
          scalar(),
          tokens.accept("ESCAPE") ? scalar() : new Expression.Literal(Value.text("")));
    }
    if (tokens.accept("BETWEEN")) {
      Expression low = new Expression.Comparison(">=", left, scalar());
      tokens.expect("AND");
      return new Expression.Logical(
          "AND", List.of(low, new Expression.Comparison("<=", left, scalar())));
    }
    tokens.expect("IN");
    if (tokens.at("(", "SELECT")) {
      return new Expression.In(left, subquery());
    }
    return new Expression.Logical(
        "OR", tokens.parenthesizedList(() -> new Expression.Comparison("=", left, scalar())));
  }

  /** An expression that is not a search condition. */
  Expression scalar() {
    Expression left = product();
    while (tokens.atAny("+", "-", "&", "|", "^")) {
      left = new Expression.Arithmetic(tokens.next().keyword(), left, product());
    }
    return left;
  }

  Expression scalarOrDefault() {
    return tokens.accept("DEFAULT") ? new Expression.Default() : scalar();
  }

  /** What follows the target of an assignment, which may be compound. */
  Expression assigned(Expression target) {
    String operator = tokens.expectAny("=", "+=", "-=", "*=", "/=");
    return operator.equals("=")
        ? scalarOrDefault()
        : new Expression.Arithmetic(operator.substring(0, 1), target, scalar());
  }

  /** A literal or a variable: all that EXECUTE, THROW and RAISERROR take. */
  Expression simple() {
    if (tokens.at("-") && tokens.peek(1).type() == Token.Type.NUMBER) {
      return signed();
    }
    if (tokens.at("(") || tokens.atName() || (tokens.at(Token.Type.WORD) && !tokens.at("NULL"))) {
      throw tokens.syntaxError();
    }
    return primary();
  }

  private Expression product() {
    Expression left = signed();
    while (tokens.atAny("*", "/", "%")) {
      left = new Expression.Arithmetic(tokens.next().keyword(), left, signed());
    }
    return left;
  }

  private Expression signed() {
    if (tokens.atAny("-", "+", "~")) {
      return new Expression.Unary(tokens.next().keyword(), signed());
    }
    Expression operand = primary();
    return tokens.accept("COLLATE")
        ? new Expression.Collate(operand, Collation.named(tokens.name()))
        : operand;
  }

  private Expression primary() {
    return switch (tokens.peek(0).type()) {
      case NUMBER -> new Expression.Literal(number(tokens.next().keyword()));
      case UNICODE_STRING -> new Expression.Literal(Value.text(tokens.next().text()));
      case STRING -> {
        String text = CodePage.WESTERN.narrow(tokens.next().text());
        yield new Expression.Literal(new Value(SqlType.holding(Kind.VARCHAR, text.length()), text));
      }
      case BINARY -> {
        String digits = tokens.next().text();
        byte[] bytes = HexFormat.of().parseHex(digits.length() % 2 == 0 ? digits : "0" + digits);
        yield new Expression.Literal(
            new Value(SqlType.holding(Kind.VARBINARY, bytes.length), bytes));
      }
      case VARIABLE -> new Expression.Variable(tokens.variable());
      case SYMBOL ->
          tokens.at("(", "SELECT")
              ? new Expression.Subquery(subquery())
              : tokens.parenthesized(this::expression);
      case WORD -> word();
      case QUOTED_NAME -> column();
      case END -> throw tokens.syntaxError();
    };
  }

  private static Value number(String text) {
    if (text.contains("E")) {
      double number = Double.parseDouble(text);
      if (Double.isInfinite(number)) {
        throw new SqlError(
            168,
            "The floating point value '"
                + text
                + "' is out of the range of computer representation (8 bytes).");
      }
      return new Value(SqlType.FLOAT, number);
    }
    BigDecimal number = new BigDecimal(text);
    if (!text.contains(".") && number.unscaledValue().bitLength() < 32) {
      return Value.of(SqlType.INT, number.longValue());
    }
    int precision = Math.max(number.precision(), number.scale());
    if (precision > 38) {
      throw new SqlError(
          1007,
          "The number '"
              + text
              + "' is out of the range for numeric representation (maximum precision 38).");
    }
    return new Value(SqlType.scaled(Kind.NUMERIC, precision, number.scale()), number);
  }

  private Expression word() {
    if (tokens.accept("NULL")) {
      return new Expression.Null();
    }
    if (tokens.accept("CASE")) {
      return caseExpression();
    }
    if (tokens.atAny("CURRENT_TIMESTAMP", "CURRENT_USER", "SESSION_USER", "SYSTEM_USER", "USER")) {
      return new Expression.Call(tokens.next().keyword(), List.of(), false, null);
    }
    if (tokens.accept("CAST", "(")) {
      Expression operand = scalar();
      tokens.expect("AS");
      SqlType type = TypeParser.parse(tokens, 30);
      tokens.expect(")");
      return new Expression.Cast(operand, type, 0);
    }
    if (tokens.accept("CONVERT", "(")) {
      SqlType type = TypeParser.parse(tokens, 30);
      tokens.expect(",");
      Expression cast =
          new Expression.Cast(scalar(), type, tokens.accept(",") ? (int) tokens.integer() : 0);
      tokens.expect(")");
      return cast;
    }
    tokens.refuse("TRY_CAST", "TRY_CONVERT");
    boolean callable = tokens.atName() || tokens.atAny("COALESCE", "NULLIF", "LEFT", "RIGHT");
    return callable && tokens.peek(1).keyword().equals("(") ? call() : column();
  }

  private Expression column() {
    String qualifier = "";
    String name = tokens.name();
    while (tokens.accept(".")) {
      if (tokens.accept("*")) {
        return new Expression.Star(name);
      }
      qualifier = name;
      name = tokens.name();
      if (tokens.at("(") && !tokens.at("(", "SELECT")) {
        throw SqlError.unsupported("calls of user-defined functions");
      }
    }
    return new Expression.Column(qualifier, name);
  }

  private Expression call() {
    String name = tokens.next().keyword();
    tokens.expect("(");
    boolean distinct = tokens.accept("DISTINCT");
    List<Expression> arguments = List.of();
    if (tokens.accept("*")) {
      arguments = List.of(new Expression.Star(""));
    } else if (!tokens.at(")")) {
      arguments = tokens.list(this::expression);
    }
    tokens.expect(")");
    tokens.refuse("WITHIN");
    Expression.Window window = tokens.accept("OVER") ? tokens.parenthesized(this::window) : null;
    return new Expression.Call(name, arguments, distinct, window);
  }

  private Expression.Window window() {
    List<Expression> partition =
        tokens.accept("PARTITION", "BY") ? tokens.list(this::scalar) : List.of();
    List<Query.Ordering> order =
        tokens.accept("ORDER", "BY") ? tokens.list(this::ordering) : List.of();
    tokens.refuse("ROWS", "RANGE");
    return new Expression.Window(partition, order);
  }

  Query.Ordering ordering() {
    return new Query.Ordering(scalar(), !tokens.accept("ASC") && tokens.accept("DESC"));
  }

  private Expression caseExpression() {
    Expression subject = tokens.at("WHEN") ? null : scalar();
    List<Expression.When> branches = new ArrayList<>();
    do {
      tokens.expect("WHEN");
      Expression condition =
          subject == null ? expression() : new Expression.Comparison("=", subject, scalar());
      tokens.expect("THEN");
      branches.add(new Expression.When(condition, scalar()));
    } while (tokens.at("WHEN"));
    Expression otherwise = tokens.accept("ELSE") ? scalar() : new Expression.Null();
    tokens.expect("END");
    return new Expression.Case(branches, otherwise);
  }

  private Query subquery() {
    return new QueryParser(tokens).nested();
  }
}
