package io.sealift.core.run;

import io.sealift.core.manifest.Manifest;
import io.sealift.core.manifest.Window;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a run was asked to do. It never changes.
 *
 * @param key with the transfer's name, publishes at most once; up to {@link #MAX_KEY_LENGTH} units
 * @param window null for a full refresh
 * @param takeOver whether the run may replace another transfer's rows
 * @param patience how long to keep trying a server that is unavailable, busy or behind
 */
public record RunRequest(
    Manifest manifest, String key, @Nullable Window window, boolean takeOver, Duration patience) {
  public static final int MAX_KEY_LENGTH = 400;
}
