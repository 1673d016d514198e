package io.sealift.extractor.clickhouse;

import io.sealift.core.manifest.TableName;
import io.sealift.extractor.clickhouse.sql.Lexer;
import io.sealift.extractor.clickhouse.sql.Sql;
import io.sealift.extractor.clickhouse.sql.Token;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The tables that a query on one table really reads, as far as this server shows them. */
final class Lineage {
  private static final Set<String> REMOTE_FUNCTIONS =
      Set.of("remote", "remoteSecure", "cluster", "clusterAllReplicas");

  private final Session session;
  private final Map<TableName, Table> tables = new LinkedHashMap<>();
  private final Set<Map.Entry<TableName, Way>> visited = new HashSet<>();
  private final List<Table> stores = new ArrayList<>();
  private final List<Table> localReplicas = new ArrayList<>();
  private @Nullable Table spreader;
  private @Nullable Table opaque;
  private boolean distributed;

  /**
   * How a table was reached.
   *
   * @param inView through a view, whose own query decides about FINAL
   * @param remote through a Distributed table, which chooses among replicas itself
   */
  private record Way(boolean inView, boolean remote) {}

  Lineage(Session session, Table root) {
    this.session = session;
    visit(root, new Way(false, false));
  }

  Collection<Table> tables() {
    return tables.values();
  }

  /** The tables and views that a FINAL in the query would reach. */
  List<Table> stores() {
    return stores;
  }

  List<Table> localReplicas() {
    return localReplicas;
  }

  /** A table that joins the rows of several places, which FINAL does not merge with each other. */
  Optional<Table> spreader() {
    return Optional.ofNullable(spreader);
  }

  /** A table whose rows are kept in one that cannot be seen from here. */
  Optional<Table> opaque() {
    return Optional.ofNullable(opaque);
  }

  boolean isDistributed() {
    return distributed;
  }

  boolean hasView() {
    return tables().stream().anyMatch(Table::isView);
  }

  boolean hasViewWithFinal() {
    return tables().stream()
        .anyMatch(
            table -> table.isView() && table.definition().stream().anyMatch(t -> t.is("FINAL")));
  }

  private void visit(Table table, Way way) {
    if (!visited.add(Map.entry(table.name(), way))) {
      return;
    }
    tables.put(table.name(), table);
    List<String> arguments = table.engineArguments();
    switch (table.engine()) {
      case "Distributed" -> {
        distributed = true;
        spread(table, named(arguments, 1), new Way(way.inView(), true));
      }
      // A table that was created from a table function, which may be a remote one.
      case "Proxy", "StorageProxy" -> {
        distributed = true;
        spread(table, List.of(), way);
      }
      case "Buffer" -> spread(table, named(arguments, 0), way);
      case "Merge" -> spread(table, merged(table, arguments), way);
      case "Alias" -> follow(table, named(arguments, 0), way);
      case "MaterializedView" -> follow(table, destination(table), way);
      default -> {
        if (!way.inView()) {
          stores.add(table);
        }
        if (table.isReplicated() && !way.remote()) {
          localReplicas.add(table);
        }
        if (table.isView()) {
          readByView(table).forEach(inner -> visit(inner, new Way(true, way.remote())));
        }
      }
    }
  }

  private void spread(Table table, List<Table> inner, Way way) {
    if (!way.inView() && spreader == null) {
      spreader = table;
    }
    follow(table, inner, way);
  }

  private void follow(Table table, List<Table> inner, Way way) {
    List<Table> others =
        inner.stream().filter(other -> !other.name().equals(table.name())).toList();
    if (others.isEmpty() && !way.inView()) {
      opaque = table;
    }
    others.forEach(other -> visit(other, way));
  }

  /** The table that two arguments name: the database's at {@code index}, and then its own. */
  private List<Table> named(List<String> arguments, int index) {
    return arguments.size() < index + 2
        ? List.of()
        : Table.find(session, new TableName(arguments.get(index), arguments.get(index + 1)))
            .stream()
            .toList();
  }

  private List<Table> merged(Table table, List<String> arguments) {
    if (arguments.isEmpty()) {
      return List.of();
    }
    String database = arguments.size() == 1 ? Table.database(table.name()) : arguments.get(0);
    String pattern = arguments.get(arguments.size() - 1);
    return Table.where(session, database, "match(name, " + Sql.literal(pattern) + ")");
  }

  /** A materialized view is read from the table that it fills, not through its own query. */
  private List<Table> destination(Table view) {
    List<Token> tokens = view.definition();
    for (int i = 0; i < tokens.size() && !tokens.get(i).is("("); i++) {
      Optional<TableName> named = view.nameAt(i + 1);
      if (tokens.get(i).is("TO") && named.isPresent()) {
        return Table.find(session, named.get()).stream().toList();
      }
    }
    String database = Table.database(view.name());
    List<Table> byName =
        Table.where(session, database, "name = " + Sql.literal(".inner." + view.name().name()));
    return byName.isEmpty()
        ? Table.where(
            session,
            database,
            ("name IN (SELECT concat('.inner_id.', toString(uuid)) FROM system.tables"
                    + " WHERE database = %s AND name = %s)")
                .formatted(Sql.literal(database), Sql.literal(view.name().name())))
        : byName;
  }

  /** The server stores a view's query with every table's name qualified. */
  private List<Table> readByView(Table view) {
    List<Token> tokens = view.definition();
    Map<String, Set<String>> namesByDatabase = new TreeMap<>();
    for (int i = 0; i < tokens.size(); i++) {
      view.nameAt(i)
          .ifPresent(
              name ->
                  namesByDatabase
                      .computeIfAbsent(Table.database(name), database -> new TreeSet<>())
                      .add(Sql.literal(name.name())));
      if (REMOTE_FUNCTIONS.contains(tokens.get(i).text())
          && !Lexer.arguments(tokens, i).isEmpty()) {
        distributed = true;
      }
    }
    List<Table> found = new ArrayList<>();
    namesByDatabase.forEach(
        (database, names) ->
            found.addAll(
                Table.where(session, database, "name IN (" + String.join(", ", names) + ")")));
    return found;
  }
}
