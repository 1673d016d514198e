package io.sealift.publisher;

import io.sealift.worker.node.Running;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Removes, now and then, the files that a worker wrote after its run's cleanup and then died. */
final class Sweeper implements Running {
  private static final Logger LOG = LoggerFactory.getLogger(Sweeper.class);

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "sweeper"));
  private final ScheduledFuture<?> sweeps;

  Sweeper(GarbageCollector collector, Duration interval) {
    sweeps =
        timer.scheduleWithFixedDelay(
            () -> sweep(collector),
            interval.toMillis(),
            interval.toMillis(),
            TimeUnit.MILLISECONDS);
  }

  private static void sweep(GarbageCollector collector) {
    try {
      collector
          .files(true)
          .leftovers()
          .forEach(
              leftover ->
                  LOG.info(
                      "{} the late files in {}",
                      leftover.removed() ? "Removed" : "Could not remove",
                      leftover.name()));
    } catch (RuntimeException e) {
      LOG.warn("Could not sweep the store: {}", e.getMessage());
    }
  }

  @Override
  public void close() {
    sweeps.cancel(false);
    timer.shutdown();
  }
}
