package io.sealift.proto.json;

import io.sealift.core.work.Leftover;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code gc} found.
 *
 * @param total may exceed the leftovers that are listed
 * @param problems connections or stores that could not be listed, and leftovers that would not go
 */
public record GarbageDocument(List<Item> leftovers, int total, List<ErrorDocument> problems) {
  /** A table, with its connection, or a folder of payloads. */
  public record Item(
      Leftover.Kind kind, @Nullable String connection, String name, String run, boolean removed) {}
}
