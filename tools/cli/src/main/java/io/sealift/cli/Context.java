package io.sealift.cli;
import java.util.concurrent.TimeUnit;
import java.time.Duration;

import io.sealift.cli.screen.Screen;
import io.sealift.journal.api.Runs;
import io.sealift.worker.node.Settings;
import java.util.concurrent.CompletableFuture;

/**
 * What a command works with.
 *
 * @param interrupted completes on Ctrl-C or SIGTERM
 */
public record Context(Settings settings, Screen screen, Runs runs, CompletableFuture<Void> interrupted) {
  /** Waits for {@code time}, or less if a signal comes. */
  public boolean isInterruptedWithin(Duration time) {
    return interrupted.thenApply(signal -> true).completeOnTimeout(false, time.toMillis(), TimeUnit.MILLISECONDS).join();
  }
}
