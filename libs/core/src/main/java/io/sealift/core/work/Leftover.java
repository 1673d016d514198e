package io.sealift.core.work;

import io.sealift.core.failure.Failure;
import org.jspecify.annotations.Nullable;

/**
 * A table or a folder of payloads that no live run owns.
 *
 * @param problem why it could not be removed
 */
public record Leftover(
    Kind kind, String name, String run, boolean removed, @Nullable Failure problem) {
  public enum Kind {
    TABLE,
    FILES
  }
}
