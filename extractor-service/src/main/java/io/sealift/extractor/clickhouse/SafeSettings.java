package io.sealift.extractor.clickhouse;

import io.sealift.extractor.clickhouse.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The settings by which ClickHouse can leave rows out, or add stale ones, and report no error. */
final class SafeSettings {
  static final String OVERFLOW = "overflow_mode";
  static final String REPLICA_DELAY = "max_replica_delay_for_distributed_queries";
  static final String SKIP_INDEXES = "use_skip_indexes_if_final";
  static final String EXACT_SKIP_INDEXES = "use_skip_indexes_if_final_exact_mode";

  /** For every query, with each setting whose name holds {@link #OVERFLOW}. */
  static final Map<String, String> ALWAYS =
      Map.ofEntries(
          Map.entry("limit", "0"),
          Map.entry("offset", "0"),
          Map.entry("additional_result_filter", ""),
          Map.entry("additional_table_filters", "{}"),
          Map.entry("use_query_cache", "0"),
          Map.entry("apply_deleted_mask", "1"),
          Map.entry("apply_patch_parts", "1"),
          Map.entry("parallel_replicas_count", "0"),
          Map.entry("partial_result_on_first_cancel", "0"),
          Map.entry("extremes", "0"),
          Map.entry("output_format_native_encode_types_in_binary_format", "0"),
          Map.entry("describe_compact_output", "0"),
          Map.entry("describe_include_subcolumns", "0"),
          Map.entry("describe_include_virtual_columns", "0"));

  static final Map<String, String> DISTRIBUTED =
      Map.of(
          "skip_unavailable_shards",
          "0",
          "fallback_to_stale_replicas_for_distributed_queries",
          "0");

  static final Map<String, String> FINAL =
      Map.of("do_not_merge_across_partitions_select_final", "0");

  private SafeSettings() {}

  /** The names of all the settings that are looked at, but for the overflow modes. */
  static Stream<String> names() {
    return Stream.concat(
            Stream.of(ALWAYS, DISTRIBUTED, FINAL).flatMap(group -> group.keySet().stream()),
            Stream.of(REPLICA_DELAY, SKIP_INDEXES, EXACT_SKIP_INDEXES, "final", "readonly"))
        .sorted();
  }

  /** The unsafe settings in a table's definition. They win over those of a query. */
  static List<String> unsafeIn(List<Token> definition) {
    List<String> unsafe = new ArrayList<>();
    boolean inClause = false;
    for (int i = 0; i + 1 < definition.size(); i++) {
      Token token = definition.get(i);
      if (inClause && token.isName() && !isSafe(token.value(), valueAfter(definition, i))) {
        unsafe.add(token.value());
      }
      inClause =
          token.is("SETTINGS") || (token.is(",") && isInClause(definition.subList(0, i + 1)));
    }
    return unsafe;
  }

  /** Whether the last token stands in the same parentheses as an earlier SETTINGS. */
  private static boolean isInClause(List<Token> tokens) {
    int depth = 0;
    for (int i = tokens.size() - 1; i >= 0 && depth >= 0; i--) {
      Token token = tokens.get(i);
      if (depth == 0 && (token.is("SETTINGS") || token.is("SELECT"))) {
        return token.is("SETTINGS");
      }
      depth += token.is(")") ? 1 : token.is("(") ? -1 : 0;
    }
    return false;
  }

  /** A setting that is given no value is switched on. */
  private static String valueAfter(List<Token> tokens, int name) {
    if (name + 2 >= tokens.size() || !tokens.get(name + 1).is("=")) {
      return "1";
    }
    Token value = tokens.get(name + 2);
    return value.is("false") ? "0" : value.is("true") ? "1" : value.value();
  }

  private static boolean isSafe(String name, String value) {
    if (name.contains(OVERFLOW)) {
      return value.equals("throw");
    }
    // A profile can hold any of the others.
    return !name.equals("profile")
        && !name.equals(REPLICA_DELAY)
        && Stream.of(ALWAYS, DISTRIBUTED, FINAL)
            .allMatch(group -> group.getOrDefault(name, value).equals(value));
  }
}
