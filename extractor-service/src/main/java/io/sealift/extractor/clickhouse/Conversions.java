package io.sealift.extractor.clickhouse;

import io.sealift.core.admission.Remedies;
import io.sealift.core.manifest.TableName;
import io.sealift.extractor.clickhouse.sql.ClickHouseType;
import io.sealift.extractor.clickhouse.sql.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the expression that delivers a type which SQL Server lacks, by asking the server once. */
final class Conversions {
  static final String AS_TEXT = "toString";
  private static final String AS_JSON = "toJSONString";
  private static final String AS_RESULT = "finalizeAggregation";
  private static final Pattern STATE = Pattern.compile("(?<![\\w'])AggregateFunction\\(");

  /**
   * A way to deliver a type.
   *
   * @param functions to apply, the innermost first
   * @param type of their result
   */
  record Conversion(List<String> functions, String type) {
    String expression(String column) {
      return apply(functions, column);
    }
  }

  private final Session session;
  private final String serializer;
  private final Map<String, Conversion> byType = new HashMap<>();

  Conversions(Session session) {
    this.session = session;
    serializer = Remedies.isModern(session.version()) ? AS_JSON : AS_TEXT;
  }

  /** Throws {@link QueryRefusedException} if the table itself cannot be asked about. */
  Optional<Conversion> of(TableName table, String column, String type) {
    return Optional.ofNullable(
        byType.computeIfAbsent(type, unused -> find(table, column, type).orElse(null)));
  }

  private Optional<Conversion> find(TableName table, String column, String type) {
    for (List<String> functions : candidates(type)) {
      try {
        String result = typeOf(apply(functions, column), table);
        if (ClickHouseType.parse(result).isPresent()) {
          return Optional.of(new Conversion(functions, result));
        }
      } catch (QueryRefusedException refused) {
        if (!refused.blamesStatement()) {
          throw refused;
        }
        // A table that is broken as a whole must not pass for one with an awkward column.
        typeOf("1", table);
      }
    }
    return Optional.empty();
  }

  /** A state inside another type would be serialized as its raw bytes, which are not text. */
  private List<List<String>> candidates(String type) {
    Matcher state = STATE.matcher(type);
    if (!state.find()) {
      return List.of(List.of(serializer));
    }
    return state.start() == 0
        ? List.of(List.of(AS_RESULT), List.of(AS_RESULT, serializer))
        : List.of();
  }

  private String typeOf(String expression, TableName table) {
    return session
        .analyse("DESCRIBE TABLE (SELECT " + expression + " FROM " + Sql.table(table) + ")")
        .get(0)
        .get(1);
  }

  private static String apply(List<String> functions, String column) {
    String expression = Remedies.identifier(column);
    for (String function : functions) {
      expression = function + "(" + expression + ")";
    }
    return expression;
  }
}
