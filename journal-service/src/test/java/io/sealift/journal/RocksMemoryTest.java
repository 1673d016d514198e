package io.sealift.journal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

class RocksMemoryTest {
  @Test
  void whatOneStoreBuffersCountsAgainstTheBudgetOfAll(@TempDir Path directory)
      throws RocksDBException {
    try (Options first = options();
        Options second = options();
        RocksDB busy = RocksDB.open(first, directory.resolve("busy").toString());
        RocksDB idle = RocksDB.open(second, directory.resolve("idle").toString())) {
      busy.put(new byte[1], new byte[8 << 20]);

      assertThat(idle.getLongProperty("rocksdb.block-cache-usage")).isGreaterThan(8 << 20);
      assertThat(idle.getLongProperty("rocksdb.block-cache-capacity"))
          .isEqualTo(Runtime.getRuntime().maxMemory() / 2);
    }
  }

  private static Options options() {
    Options options =
        new Options().setCreateIfMissing(true).setTableFormatConfig(new BlockBasedTableConfig());
    new RocksMemory().setConfig("journal", options, Map.of());
    return options;
  }
}
