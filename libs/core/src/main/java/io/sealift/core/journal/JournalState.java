package io.sealift.core.journal;

import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** The records of one partition, in key order. Keys are ASCII. */
public interface JournalState {
  @Nullable JournalRecord get(String key);

  /** The first {@code limit} records whose keys start with {@code prefix}. */
  SortedMap<String, JournalRecord> scan(String prefix, int limit);
}
