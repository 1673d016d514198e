package io.sealift.sqlserver.stage;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import io.sealift.core.chunk.Rows;
import io.sealift.core.chunk.SealedChunk;
import io.sealift.core.chunk.VerifiedChunk;
import io.sealift.core.contract.ColumnContract;
import io.sealift.core.contract.Contract;
import io.sealift.core.contract.SqlType;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.manifest.TableName;
import io.sealift.core.port.Cancellation;
import io.sealift.sqlserver.ledger.Fence;
import io.sealift.sqlserver.session.Batch;
import io.sealift.sqlserver.session.Server;
import io.sealift.sqlserver.session.ServerErrors;
import io.sealift.sqlserver.session.Session;
import io.sealift.sqlserver.session.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** One attempt to load one chunk. */
public record Import(Fence fence, Contract contract, SealedChunk chunk, Supplier<Rows> payload) {
  private static final Set<Integer> WOULD_TRUNCATE = Set.of(2628, 4815, 4863, 8152);

  private static final long PAGE_BYTES = 8192;

  public VerifiedChunk run(Server server, Cancellation cancellation) {
    Duration limit = AttemptTable.timeLimit(contract);
    int objectId =
        server.session(
            Server.LOCK_TIMEOUT, cancellation, session -> session.within(limit, this::write));
    AttemptTable table = new AttemptTable(tableName(), objectId, contract, chunk.digest());
    long allocatedBytes =
        server.session(
            Server.LOCK_TIMEOUT,
            cancellation,
            session -> {
              verify(session, table);
              return session.within(Server.BRIEF, same -> allocatedBytes(same, objectId));
            });
    return new VerifiedChunk(
        chunk.draft().id(), fence.attempt(), objectId, chunk.digest(), allocatedBytes);
  }

  private int write(Session session) throws SQLException {
    List<SqlType> types = StagedTypes.of(contract.columns(), chunk.longestValues());
    List<String> columns = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      ColumnContract column = contract.columns().get(i);
      columns.add(
          Sql.column(AttemptTable.column(i), types.get(i), column.collation(), column.nullable()));
    }
    session.execute(fence.createTable(fence.enter(), columns).commit());
    int objectId = fence.recordedObjectId(session);

    session.execute(fence.enter());
    copy(session, types);
    session.execute(Batch.resume().commit());
    // The payload is deleted once the chunk is verified, so this is about to be the only copy.
    session.flushLog();
    return objectId;
  }

  private void copy(Session session, List<SqlType> types) throws SQLException {
    SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
    options.setKeepNulls(true);
    options.setCheckConstraints(true);
    options.setTableLock(true);
    // The driver's timeout cannot end a stalled write; the session's limit can.
    options.setBulkCopyTimeout(0);
    if (contract.limits().driverBatchRows() < chunk.digest().rows()) {
      options.setBatchSize(contract.limits().driverBatchRows());
    }
    try (Rows rows = payload.get();
        SQLServerBulkCopy copy = new SQLServerBulkCopy(session.connection())) {
      copy.setBulkCopyOptions(options);
      copy.setDestinationTableName(Sql.name(tableName()));
      for (int i = 0; i < types.size(); i++) {
        copy.addColumnMapping(i + 1, AttemptTable.column(i));
      }
      BulkRows source = new BulkRows(rows, types);
      try {
        copy.writeToServer(source);
      } catch (SQLException e) {
        source.rethrowFailure();
        throw e;
      }
    } catch (SQLException e) {
      if (WOULD_TRUNCATE.contains(ServerErrors.number(e))) {
        throw new SealiftException(
            new Diagnosis(contract, payload).truncation().orElseThrow(() -> e));
      }
      throw e;
    }
  }

  private void verify(Session session, AttemptTable table) throws SQLException {
    try {
      table.verify(session);
    } catch (SealiftException e) {
      if (e.failure().code() != ErrorCode.DIGEST_MISMATCH) {
        throw e;
      }
      throw new SealiftException(
          new Diagnosis(contract, payload).mismatch(session, table).orElse(e.failure()));
    }
  }

  /**
   * The figure only feeds a budget, so the payload's size stands in when these views are closed to
   * the user, or are locked by another session's TRUNCATE.
   */
  private long allocatedBytes(Session session, int objectId) throws SQLException {
    String query =
        "SELECT SUM(u.total_pages) FROM sys.partitions p JOIN sys.allocation_units u"
            + " ON u.container_id = p.partition_id WHERE p.object_id = "
            + objectId;
    session.execute("SET LOCK_TIMEOUT 1000");
    try {
      return session.first(query, row -> PAGE_BYTES * row.getLong(1)).orElseThrow();
    } catch (SQLException e) {
      if (ServerErrors.number(e) != 0) {
        return chunk.draft().file().bytes();
      }
      throw e;
    }
  }

  private TableName tableName() {
    return fence.ledger().attemptTable(fence.attempt());
  }
}
