package io.sealift.extractor.clickhouse;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.manifest.Manifest;
import io.sealift.extractor.clickhouse.ServerCode.Meaning;
import io.sealift.extractor.clickhouse.sql.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Whether a table can be read whole and fresh at this moment. It is judged at admission and again
 * before each extraction.
 */
record Readiness(
    Session session,
    Description description,
    Lineage lineage,
    boolean useFinal,
    List<Failure> problems) {

  /** Throws only when the table cannot be described. */
  static Readiness judge(Server server, Manifest manifest) {
    List<Failure> problems = new ArrayList<>();
    Session session = new Session(server, problems);
    Description description;
    try {
      description = Description.read(session, server.qualify(manifest.source().table()));
    } catch (SealiftException failed) {
      // An unsafe setting may be what hid the table.
      problems.addAll(failed.failures());
      throw new SealiftException(problems);
    }
    Lineage lineage = new Lineage(session, description.table());
    boolean useFinal = FinalRule.decide(manifest, description, lineage, problems);
    session.pinFor(lineage, manifest.source(), useFinal);
    lineage.tables().forEach(table -> checkDefinition(table, problems));
    for (Table replica : lineage.localReplicas()) {
      checkReplica(session, replica, manifest.source().maxReplicaLag()).ifPresent(problems::add);
    }
    return new Readiness(session, description, lineage, useFinal, problems);
  }

  static void checkDefinition(Table table, List<Failure> problems) {
    if (table.isQueue()) {
      problems.add(
          Failure.of(
              ErrorCode.SOURCE_UNSAFE,
              ("%s is a %s table: reading it consumes messages, and never gives all of them."
                      + " Deliver the table that it feeds.")
                  .formatted(table, table.engine())));
    }
    if (table.isView() || table.engine().equals("Distributed")) {
      List<String> unsafe = SafeSettings.unsafeIn(table.definition());
      if (!unsafe.isEmpty()) {
        problems.add(
            Failure.of(
                ErrorCode.SOURCE_UNSAFE,
                ("%s sets %s in its own SETTINGS clause. That wins over Sealift's settings, and can"
                        + " leave rows out with no error. Remove it from the definition.")
                    .formatted(table, String.join(", ", unsafe))));
      }
    }
  }

  private static Optional<Failure> checkReplica(Session session, Table table, Duration mostLag) {
    List<List<String>> rows;
    try {
      rows =
          session.rows(
              ("SELECT absolute_delay, is_readonly OR is_session_expired FROM system.replicas"
                      + " WHERE database = %s AND table = %s")
                  .formatted(
                      Sql.literal(Table.database(table.name())), Sql.literal(table.name().name())));
    } catch (QueryRefusedException refused) {
      if (refused.meaning() != Meaning.RIGHTS) {
        throw refused;
      }
      return Optional.of(
          Failure.of(
              ErrorCode.SOURCE_DENIED,
              "The lag of %s cannot be checked. Grant the user SELECT on system.replicas."
                  .formatted(table)));
    }
    for (List<String> row : rows) {
      if (!row.get(1).equals("0")) {
        return notReady(
            "This replica of %s has lost touch with Keeper, so its lag is unknown. Restore that"
                    .formatted(table)
                + " link, or connect to another replica.");
      }
      long seconds = Long.parseLong(row.get(0));
      if (Duration.ofSeconds(seconds).compareTo(mostLag) > 0) {
        return notReady(
            ("This replica of %s is %s s behind, and source.max_replica_lag is %s s. Let it catch"
                    + " up, or connect to another replica.")
                .formatted(table, seconds, mostLag.toSeconds()));
      }
    }
    return Optional.empty();
  }

  private static Optional<Failure> notReady(String message) {
    return Optional.of(Failure.retryable(ErrorCode.SOURCE_NOT_READY, message));
  }
}
