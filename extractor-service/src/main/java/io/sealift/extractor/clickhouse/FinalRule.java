package io.sealift.extractor.clickhouse;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.manifest.Manifest;
import io.sealift.extractor.clickhouse.sql.Fragment;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides whether the query takes FINAL, and refuses to guess where FINAL promises too little. */
final class FinalRule {
  private static final String CHOICE =
      " Decide with source: {final: true} or source: {final: false}.";

  private FinalRule() {}

  static boolean decide(
      Manifest manifest, Description description, Lineage lineage, List<Failure> problems) {
    Optional<Table> merging = merging(lineage);
    Boolean chosen = manifest.source().useFinal();
    if (chosen == null) {
      doubtOfAnyRun(lineage)
          .or(() -> merging.flatMap(store -> doubtOfWindow(manifest, description, store)))
          .ifPresent(why -> problems.add(Failure.of(ErrorCode.SOURCE_UNSAFE, why + CHOICE)));
      return merging.isPresent();
    }
    Optional<Table> view = lineage.stores().stream().filter(Table::isView).findFirst();
    if (chosen && view.isPresent()) {
      problems.add(
          Failure.of(
              ErrorCode.MANIFEST_INVALID,
              ("source.final cannot reach the tables inside the view %s. Write FINAL in the view's"
                      + " own query, and remove source.final.")
                  .formatted(view.get())));
      return false;
    }
    // An engine that merges nothing has one version of each row, and refuses the keyword.
    return chosen && (merging.isPresent() || lineage.opaque().isPresent());
  }

  /** Why FINAL may not give one version of each row, whatever the manifest's mode. */
  static Optional<String> doubtOfAnyRun(Lineage lineage) {
    if (lineage.opaque().isPresent()) {
      return lineage
          .opaque()
          .map(
              table ->
                  ("The table behind %s (%s) cannot be seen from here, so it may hold several"
                          + " versions of a row.")
                      .formatted(table, table.engine()));
    }
    Optional<Table> merging = merging(lineage);
    if (merging.isEmpty()) {
      return Optional.empty();
    }
    Table store = merging.get();
    return lineage
        .spreader()
        .map(
            table ->
                ("%s is a %s table over %s (%s). FINAL merges rows only within each shard or"
                        + " table, so a row whose versions are in several would arrive more than"
                        + " once.")
                    .formatted(table, table.engine(), store, store.engine()));
  }

  private static Optional<Table> merging(Lineage lineage) {
    return lineage.stores().stream().filter(Table::mergesRows).findFirst();
  }

  private static Optional<String> doubtOfWindow(
      Manifest manifest, Description description, Table store) {
    Manifest.WindowOptions window = manifest.window();
    if (window == null
        || store.keyColumns().containsAll(inputs(manifest, description, window.column()))) {
      return Optional.empty();
    }
    return Optional.of(
        ("The window column '%s' is outside the sorting key of %s (%s). A new version of a row can"
                + " fall into another window, and the old one would then stay in the target.")
            .formatted(window.column(), store, store.engine()));
  }

  /** The table's columns on which a delivered column depends. */
  private static List<String> inputs(Manifest manifest, Description description, String column) {
    Set<String> names = Set.of(column);
    try {
      names = Query.expression(manifest, column).map(Fragment::names).orElse(names);
    } catch (SealiftException reportedWithItsColumn) {
      return List.of();
    }
    return description.names().stream().filter(names::contains).toList();
  }
}
