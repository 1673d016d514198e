package io.sealift.journal;

import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.WriteBufferManager;

/**
 * Keeps the stores of all partitions within half the heap's size, and so within a share of a
 * container's limit. Kafka Streams alone would let each of them take 98 MiB.
 */
public final class RocksMemory implements RocksDBConfigSetter {
  private static final long BYTES = Runtime.getRuntime().maxMemory() / 2;
  private static final Cache CACHE = new LRUCache(BYTES);
  private static final WriteBufferManager WRITE_BUFFERS = new WriteBufferManager(BYTES / 2, CACHE);

  @Override
  public void setConfig(String store, Options options, Map<String, Object> settings) {
    BlockBasedTableConfig table = (BlockBasedTableConfig) options.tableFormatConfig();
    options.setTableFormatConfig(table.setBlockCache(CACHE).setCacheIndexAndFilterBlocks(true));
    options.setWriteBufferManager(WRITE_BUFFERS);
  }

  /** The cache outlives each store. */
  @Override
  public void close(String store, Options options) {}
}
