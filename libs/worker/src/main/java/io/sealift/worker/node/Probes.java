package io.sealift.worker.node;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;
import org.jspecify.annotations.Nullable;

/** Answers {@code /q/health} for the node of this process, which is made outside the container. */
@Singleton
class Probes {
  private static volatile @Nullable Node node;

  static void answerFor(Node started) {
    node = started;
  }

  /** A process that is still starting is alive: it may only be waiting for Kafka. */
  @Produces
  @Liveness
  HealthCheck liveness() {
    return () -> {
      Node started = node;
      return response("alive", started == null ? Map.of() : started.liveness());
    };
  }

  @Produces
  @Readiness
  HealthCheck readiness() {
    return () -> {
      Node started = node;
      return response(
          "ready", started == null ? Map.of("started", () -> false) : started.readiness());
    };
  }

  private static HealthCheckResponse response(
      String name, Map<String, BooleanSupplier> conditions) {
    HealthCheckResponseBuilder response = HealthCheckResponse.named(name);
    boolean isUp = true;
    for (Map.Entry<String, BooleanSupplier> condition : conditions.entrySet()) {
      boolean holds = condition.getValue().getAsBoolean();
      response.withData(condition.getKey(), holds);
      isUp &= holds;
    }
    return response.status(isUp).build();
  }
}
