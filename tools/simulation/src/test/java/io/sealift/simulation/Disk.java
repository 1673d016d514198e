package io.sealift.simulation;

import io.sealift.core.chunk.ChunkId;
import io.sealift.core.chunk.StoreLayout;
import io.sealift.core.chunk.StoredFile;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What the payload store holds. */
final class Disk {
  static final String FOREIGN_FILE =
      new StoreLayout("theirs").payload(new ChunkId("f".repeat(32), 1, 0));

  final Map<String, byte[]> files = new LinkedHashMap<>();
  final Outage outage;

  private final World world;

  Disk(World world) {
    this.world = world;
    outage = new Outage(world);
    files.put(FOREIGN_FILE, new byte[0]);
  }

  /** One operation, which may fail before or after it takes effect. */
  <T> T operate(Supplier<T> operation) {
    outage.check(ErrorCode.STORE_FAILED);
    if (!world.strikes(Fault.STORE_ERROR)) {
      T result = operation.get();
      if (!world.strikes(Fault.LOST_STORE_REPLY)) {
        return result;
      }
    }
    throw new SealiftException(Failure.retryable(ErrorCode.STORE_FAILED, "The store failed."));
  }

  byte[] read(String key) {
    byte[] content = files.get(key);
    if (content == null) {
      throw new SealiftException(ErrorCode.PAYLOAD_CORRUPT, "The file is missing.");
    }
    return content;
  }

  List<String> keysIn(String folder) {
    String prefix = folder + "/";
    List<String> keys = new ArrayList<>(files.keySet());
    keys.removeIf(key -> !key.startsWith(prefix));
    return keys;
  }

  static StoredFile describe(String key, byte[] content) {
    return new StoredFile(key, content.length, Integer.toHexString(Arrays.hashCode(content)));
  }
}
