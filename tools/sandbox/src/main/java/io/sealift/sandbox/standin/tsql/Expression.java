package io.sealift.sandbox.standin.tsql;

import io.sealift.sandbox.standin.types.Collation;
import io.sealift.sandbox.standin.types.SqlType;
import io.sealift.sandbox.standin.types.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scalar expression or a search condition. */
public sealed interface Expression {
  record Literal(Value value) implements Expression {}

  /** The keyword NULL, which takes the type of its surroundings. */
  record Null() implements Expression {}

  /** The keyword DEFAULT, among inserted or assigned values. */
  record Default() implements Expression {}

  /** The name is in upper case, with its at signs. */
  record Variable(String name) implements Expression {}

  /** The qualifier is empty if there is none. */
  record Column(String qualifier, String name) implements Expression {}

  record Star(String qualifier) implements Expression {}

  record Unary(String operator, Expression operand) implements Expression {}

  record Arithmetic(String operator, Expression left, Expression right) implements Expression {}

  record Case(List<When> branches, Expression otherwise) implements Expression {}

  record When(Expression condition, Expression result) {}

  /** The style is 0 if there is none. */
  record Cast(Expression operand, SqlType type, int style) implements Expression {}

  record Collate(Expression operand, Collation collation) implements Expression {}

  /** The name is in upper case. */
  record Call(String name, List<Expression> arguments, boolean distinct, @Nullable Window window)
      implements Expression {}

  record Window(List<Expression> partition, List<Query.Ordering> order) {}

  record Subquery(Query query) implements Expression {}

  record Comparison(String operator, Expression left, Expression right) implements Expression {}

  /** AND or OR. */
  record Logical(String operator, List<Expression> operands) implements Expression {}

  record Not(Expression operand) implements Expression {}

  record IsNull(Expression operand) implements Expression {}

  record Like(Expression operand, Expression pattern, Expression escape) implements Expression {}

  record In(Expression operand, Query query) implements Expression {}

  record Exists(Query query) implements Expression {}
}
