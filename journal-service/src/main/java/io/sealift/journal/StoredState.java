package io.sealift.journal;

import io.sealift.core.journal.JournalRecord;
import io.sealift.core.journal.JournalState;
import io.sealift.proto.Formats;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.KeyValue;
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
  public SortedMap<String, JournalRecord> scan(String prefix, int limit) {
    SortedMap<String, JournalRecord> found = new TreeMap<>();
    try (KeyValueIterator<String, byte[]> records =
        store.prefixScan(prefix, new StringSerializer())) {
      while (found.size() < limit && records.hasNext()) {
        KeyValue<String, byte[]> record = records.next();
        found.put(record.key, Formats.JOURNAL.decode(record.value));
      }
    }
    return found;
  }
}
