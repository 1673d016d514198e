package io.sealift.simulation;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;

/** Whether one server is down. */
final class Outage {
  private final World world;
  private long end;

  Outage(World world) {
    this.world = world;
  }

  void begin() {
    end = Math.max(end, world.now() + world.between(500, 25_000));
    // The world is not at rest while a server is down.
    world.after(timeLeft(), () -> world.note(() -> "an outage ends"));
  }

  boolean isOn() {
    return world.now() < end;
  }

  long timeLeft() {
    return end - world.now();
  }

  void check(ErrorCode code) {
    if (isOn()) {
      throw new SealiftException(Failure.retryable(code, "The server is down."));
    }
  }
}
