package io.sealift.extractor.clickhouse;

import static java.util.Objects.requireNonNull;

import io.sealift.core.manifest.TableName;
import io.sealift.extractor.clickhouse.sql.Lexer;
import io.sealift.extractor.clickhouse.sql.Sql;
import io.sealift.extractor.clickhouse.sql.Token;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A table as {@code system.tables} has it.
 *
 * @param definition the tokens of its CREATE statement, which can hold secrets
 */
record Table(
    TableName name, String engine, String sortingKey, String partitionKey, List<Token> definition) {
  private static final Pattern MERGING =
      Pattern.compile(
          "(Replicated|Shared)?(Replacing|Collapsing|VersionedCollapsing|Summing|Aggregating"
              + "|Coalescing|Graphite)MergeTree");
  private static final Set<String> QUEUES =
      Set.of("Kafka", "RabbitMQ", "NATS", "FileLog", "S3Queue", "AzureQueue");

  private static final int LISTING_TRIES = 20;

  static Optional<Table> find(Session session, TableName name) {
    return where(session, database(name), "name = " + Sql.literal(name.name())).stream()
        .findFirst();
  }

  /** The tables of a database that this user may see and that meet a condition. */
  static List<Table> where(Session session, String database, String condition) {
    String sql =
        "SELECT name, engine, sorting_key, partition_key, create_table_query FROM system.tables"
            + " WHERE database = %s AND %s ORDER BY name"
                .formatted(Sql.literal(database), condition);
    return list(session, sql).stream()
        .filter(row -> row.size() == 5)
        .map(
            row ->
                new Table(
                    new TableName(database, row.get(0)),
                    row.get(1),
                    row.get(2),
                    row.get(3),
                    Lexer.tokens(row.get(4))))
        .toList();
  }

  /** ClickHouse 18.16 refuses a listing during which any table of the database is dropped. */
  static List<List<String>> list(Session session, String sql) {
    for (int tries = 1; ; tries++) {
      try {
        return session.rows(sql);
      } catch (QueryRefusedException refused) {
        if (!refused.is(ServerCode.UNKNOWN_TABLE) || tries == LISTING_TRIES) {
          throw refused;
        }
      }
    }
  }

  static String database(TableName name) {
    return requireNonNull(name.qualifier());
  }

  boolean mergesRows() {
    return MERGING.matcher(engine).matches();
  }

  boolean isView() {
    return engine.equals("View");
  }

  boolean isReplicated() {
    return engine.startsWith("Replicated") || engine.startsWith("Shared");
  }

  boolean isQueue() {
    return QUEUES.contains(engine);
  }

  /** The columns that are in the sorting key by themselves, not only inside an expression. */
  Set<String> keyColumns() {
    return Lexer.splitAtCommas(Lexer.tokens(sortingKey)).stream()
        .filter(part -> part.size() == 1 || (part.size() == 2 && part.get(1).is("DESC")))
        .map(part -> part.get(0).value())
        .collect(Collectors.toSet());
  }

  /** The engine's arguments, each empty unless it is one name or literal. */
  List<String> engineArguments() {
    for (int i = 2; i < definition.size(); i++) {
      if (definition.get(i - 2).is("ENGINE") && definition.get(i).is(engine)) {
        return Lexer.arguments(definition, i).stream()
            .map(argument -> argument.size() == 1 ? argument.get(0).value() : "")
            .toList();
      }
    }
    return List.of();
  }

  /** The qualified name that starts at a token of the definition. */
  Optional<TableName> nameAt(int index) {
    return index + 2 < definition.size()
            && definition.get(index).isName()
            && definition.get(index + 1).is(".")
            && definition.get(index + 2).isName()
        ? Optional.of(
            new TableName(definition.get(index).value(), definition.get(index + 2).value()))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return name.toString();
  }
}
