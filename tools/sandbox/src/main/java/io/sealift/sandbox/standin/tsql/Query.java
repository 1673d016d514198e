package io.sealift.sandbox.standin.tsql;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A query expression. */
public sealed interface Query {
  record Select(
      boolean distinct,
      @Nullable Expression top,
      List<Item> items,
      @Nullable Source from,
      @Nullable Expression where,
      List<Expression> groupBy,
      @Nullable Expression having)
      implements Query {}

  /** UNION, UNION ALL, EXCEPT or INTERSECT. */
  record Combination(String operator, List<Query> parts) implements Query {}

  record Ordered(
      Query query, List<Ordering> order, @Nullable Expression offset, @Nullable Expression fetch)
      implements Query {}

  /** A query with common table expressions. */
  record With(List<Derived> tables, Query query) implements Query {}

  /** A table value constructor. */
  record Rows(List<List<Expression>> rows) implements Query {}

  /** The alias, and the variable that is assigned, are empty if there is none. */
  record Item(Expression expression, String alias, String variable) {}

  record Ordering(Expression expression, boolean descending) {}

  /** What a FROM clause reads. */
  sealed interface Source {}

  record Named(ObjectName name, String alias, Set<String> hints) implements Source {}

  record Derived(Query query, String alias, List<String> columns) implements Source {}

  /** The kind is INNER, LEFT, RIGHT or FULL. With no condition, every pair of rows matches. */
  record Join(String kind, boolean apply, Source left, Source right, @Nullable Expression on)
      implements Source {}
}
