package io.sealift.core.manifest;

import java.time.Instant;

/** The instants from {@code from}, inclusive, to {@code to}, exclusive. */
public record Window(Instant from, Instant to) {
  @Override
  public String toString() {
    return "[" + from + ", " + to + ")";
  }
}
