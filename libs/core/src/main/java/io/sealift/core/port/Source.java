package io.sealift.core.port;

import io.sealift.core.contract.ColumnContract;
import io.sealift.core.contract.Contract;
import io.sealift.core.contract.Scope;
import io.sealift.core.contract.SourceSchema;
import io.sealift.core.manifest.Manifest;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One ClickHouse connection. */
public interface Source {
  /** Takes the chunks of one extraction, in order. */
  interface DraftSink {
    /** Stores a chunk of at least one row and reports it. Call it only when there is room. */
    void accept(int rows, PayloadStore.Content content);

    /** Waits up to {@code timeout} until the spool has room for one more chunk. */
    boolean awaitRoom(Duration timeout);
  }

  /** Reads no rows. Throws only when it cannot describe the columns at all. */
  SourceSchema describe(Manifest manifest);

  /** The one query that yields {@code columns}, in their order. */
  String query(
      Manifest manifest, SourceSchema schema, List<ColumnContract> columns, @Nullable Scope scope);

  /** Runs the contract's query. It returns only when the source is proven to have ended. */
  void extract(Manifest manifest, Contract contract, DraftSink sink, Cancellation cancellation);
}
