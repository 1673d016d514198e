package io.sealift.sqlserver.catalog;

import io.sealift.core.contract.TargetLayout.Filling;
import io.sealift.core.manifest.Manifest;
import io.sealift.sqlserver.ledger.Ledger;
import io.sealift.sqlserver.session.Session;
import io.sealift.sqlserver.session.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The rights that a transfer needs, given what exists already. */
public record Rights(Ledger ledger, Manifest manifest, TargetTable target) {
  /**
   * What a DBA grants after running the install statements. A target that is still to be created
   * gets the rights of all later runs too.
   */
  public List<String> grantStatements(String user) {
    List<String> statements = new ArrayList<>();
    if (!target.schemaExists() && createsTarget()) {
      statements.add(Sql.createSchemaIfMissing(target.schema()));
    }
    statements.addAll(Right.grants(needed(true, true), user));
    return statements;
  }

  List<Right> missing(Session session) throws SQLException {
    // The server checks no right of the database's owner.
    if (target.database().user().equals("dbo")) {
      return List.of();
    }
    boolean ledgerSchemaExists = Database.schema(session, ledger.schema()).isPresent();
    List<Right> missing = new ArrayList<>();
    for (Right right : needed(ledgerSchemaExists, target.schemaExists())) {
      if (right.isMissing(session)) {
        missing.add(right);
      }
    }
    return missing;
  }

  private Set<Right> needed(boolean ledgerSchemaExists, boolean targetSchemaExists) {
    Set<Right> rights = new LinkedHashSet<>();
    rights.add(Right.onDatabase("CREATE TABLE"));
    // Without it the catalog hides other tables' foreign keys and all security policies.
    rights.add(Right.onDatabase("VIEW DEFINITION"));
    rights.addAll(inSchema(ledger.schema(), ledgerSchemaExists, "UPDATE"));
    ExistingTable existing = target.existing();
    if (existing != null) {
      boolean truncates = manifest.target().replaceWith() == Manifest.ReplaceWith.TRUNCATE;
      rights.add(Right.onTable("SELECT", target.name()));
      rights.add(Right.onTable("INSERT", target.name()));
      rights.add(Right.onTable(truncates ? "ALTER" : "DELETE", target.name()));
      if (manifest.source().onNewColumn() == Manifest.OnNewColumn.ADD
          || suppliesIdentity(existing)) {
        rights.add(Right.onTable("ALTER", target.name()));
      }
    } else if (createsTarget()) {
      rights.addAll(inSchema(target.schema(), targetSchemaExists, "DELETE"));
    }
    return rights;
  }

  /** Whoever creates a schema owns it, and needs no grant on it. */
  private static List<Right> inSchema(String schema, boolean exists, String change) {
    return exists
        ? Stream.of("ALTER", "SELECT", "INSERT", change)
            .map(permission -> Right.onSchema(permission, schema))
            .toList()
        : List.of(Right.onDatabase("CREATE SCHEMA"));
  }

  private boolean createsTarget() {
    return manifest.target().create() == Manifest.Create.IF_MISSING;
  }

  private boolean suppliesIdentity(ExistingTable existing) {
    return existing.columns().stream()
        .map(CatalogColumn::column)
        .filter(column -> column.filling() == Filling.IDENTITY)
        .anyMatch(
            column ->
                manifest.target().ignoreColumns().stream()
                    .noneMatch(column.name()::equalsIgnoreCase));
  }
}
