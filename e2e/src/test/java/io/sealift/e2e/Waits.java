package io.sealift.e2e;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.awaitility.core.ConditionFactory;

/** Waiting for a condition, for longer than the busiest machine should need. */
final class Waits {
  private Waits() {}

  static ConditionFactory waitFor(String what) {
    return await(what)
        .atMost(Program.PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(100))
        .dontCatchUncaughtExceptions();
  }
}
