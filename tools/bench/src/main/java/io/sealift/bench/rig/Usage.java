package io.sealift.bench.rig;

import org.jspecify.annotations.Nullable;

/**
 * What one process used in one trial.
 *
 * @param reason why a figure is null
 */
public record Usage(
    Side side, @Nullable Double cpuSeconds, @Nullable Long peakRssBytes, @Nullable String reason) {
  /** The broker is on the client's side: only our route needs it. */
  public enum Side {
    CLIENT,
    SERVER
  }
}
