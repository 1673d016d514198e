package io.sealift.sqlserver;

import static io.sealift.sqlserver.TestRun.failure;
import static io.sealift.sqlserver.TextRows.rowsOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.sealift.core.audit.Audit;
import io.sealift.core.audit.Audit.Verdict;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.port.Cancellation;
import io.sealift.core.receipt.Receipt;
import io.sealift.sqlserver.publication.Publication;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Audits that meet publications. It wants a database that does not version rows. */
class AuditInFlightTest {
  @RegisterExtension static final TestDatabase database = new TestDatabase();

  private final TestTransfer transfer = database.transfer("id int");
  private final Cancellation cancellation = new Cancellation();

  /** Takes the lock that a publication holds from its start. */
  static void beginToPublish(Connection publisher, TestTransfer transfer) throws SQLException {
    TestDatabase.execute(
        publisher,
        "BEGIN TRANSACTION; EXEC sp_getapplock N'%s', 'Exclusive'"
            .formatted(Publication.lockOf(transfer.table)));
  }

  @BeforeEach
  void deliver() {
    transfer.deliver(rowsOf("1"));
  }

  @AfterEach
  void stop() {
    cancellation.cancel();
  }

  /** An audit's second connection is the scan's, which it opens once it has read the receipts. */
  @Test
  void aPublicationBetweenTheReceiptsAndTheRowsIsNoAlarm() throws IOException {
    try (Relay relay = new Relay()) {
      relay.beforeConnection(
          number -> {
            if (number == 2) {
              transfer.deliver(rowsOf("2", "3"));
            }
          });

      Audit audit = auditThrough(relay);

      assertThat(audit.verdict()).isEqualTo(Verdict.INTACT);
      assertThat(audit.findings().get(0).sequence()).isEqualTo(2);
    }
  }

  @Test
  void endlessPublicationsMakeItBusyAndNeverChanged() throws IOException {
    try (Relay relay = new Relay()) {
      relay.beforeConnection(number -> transfer.deliver(rowsOf(Integer.toString(number))));

      assertThat(failure(ErrorCode.TARGET_BUSY, () -> auditThrough(relay)).retryable()).isTrue();
    }
  }

  @Test
  void itWaitsForAPublicationNoLongerThanTheLockTimeout() throws SQLException {
    transfer.lockTimeout = Duration.ofMillis(200);
    try (Connection publisher = TestDatabase.connect()) {
      beginToPublish(publisher, transfer);

      assertThat(failure(ErrorCode.TARGET_BUSY, transfer::audit).message())
          .contains("A run is publishing");
    }
  }

  @Test
  void aScanLetsGoOfTheTableWhenAPublicationBeginsAndStartsAgainAfterIt() throws SQLException {
    TestRun run = transfer.admit().stage(rowsOf("2"));
    try (Connection blocker = TestDatabase.connect()) {
      CompletableFuture<Audit> audit = auditHeldUpBy(blocker);

      CompletableFuture<Receipt> publication = inBackground(run::publish);
      await().atMost(Duration.ofMinutes(1)).until(() -> waitingModes().equals(List.of("X")));
      TestDatabase.execute(blocker, "COMMIT TRANSACTION");

      assertThat(audit.join().findings().get(0).actual()).isEqualTo(publication.join().digest());
      assertThat(audit.join().verdict()).isEqualTo(Verdict.INTACT);
    }
  }

  @Test
  void cancellingEndsTheScan() throws SQLException {
    try (Connection blocker = TestDatabase.connect()) {
      CompletableFuture<Audit> audit = auditHeldUpBy(blocker);

      cancellation.cancel();

      assertThatThrownBy(audit::join)
          .isInstanceOf(CompletionException.class)
          .hasMessageContaining("WORKER_LOST");
      await().atMost(Duration.ofMinutes(1)).until(() -> waitingModes().isEmpty());
    }
  }

  private Audit auditThrough(Relay relay) {
    return new SqlServerTarget(relay.settings(), database.ledger)
        .audit(transfer.manifest(), cancellation);
  }

  private CompletableFuture<Audit> auditHeldUpBy(Connection blocker) throws SQLException {
    assertThat(waitingModes()).isEmpty();
    TestDatabase.execute(
        blocker,
        "BEGIN TRANSACTION; SELECT TOP 1 1 FROM %s WITH (TABLOCKX, HOLDLOCK); UPDATE %s SET id = id"
            .formatted(transfer.quotedName(), transfer.quotedName()));
    CompletableFuture<Audit> audit =
        inBackground(() -> transfer.target.audit(transfer.manifest(), cancellation));
    await().atMost(Duration.ofMinutes(1)).until(() -> !waitingModes().isEmpty());
    return audit;
  }

  private List<String> waitingModes() {
    return database.column(
        "SELECT request_mode FROM sys.dm_tran_locks WHERE request_status <> 'GRANT'"
            + " AND resource_type = 'OBJECT' AND resource_associated_entity_id = "
            + database.column("SELECT OBJECT_ID(N'" + transfer.quotedName() + "')").get(0));
  }

  private static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }
}
