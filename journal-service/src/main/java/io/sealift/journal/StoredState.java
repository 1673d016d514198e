package io.sealift.journal;

import io.sealift.core.journal.JournalRecord;
import io.sealift.core.journal.JournalState;
import io.sealift.proto.Formats;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** The journal's records as Kafka Streams stores them. */
record StoredState(KeyValueStore<String, byte[]> store) implements JournalState {
  @Override
  public @Nullable JournalRecord get(String key) {
    byte[] bytes = store.get(key);
    return bytes == null ? null : Formats.JOURNAL.decode(bytes);
  }

  @Override
  public List<String> keys(String prefix, int limit) {
    List<String> found = new ArrayList<>();
    try (KeyValueIterator<String, byte[]> records =
        store.prefixScan(prefix, new StringSerializer())) {
      while (found.size() < limit && records.hasNext()) {
        found.add(records.next().key);
      }
    }
    return found;
  }
}
