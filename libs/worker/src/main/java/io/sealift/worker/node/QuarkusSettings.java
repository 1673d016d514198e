package io.sealift.worker.node;

import io.sealift.core.failure.SealiftException;
import io.smallrye.config.ConfigSourceContext;
import io.smallrye.config.ConfigSourceFactory;
import io.smallrye.config.PropertiesConfigSource;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.config.spi.ConfigSource;

/** Tells Quarkus what Sealift's settings say of the management port and the logs. */
public final class QuarkusSettings implements ConfigSourceFactory {
  /** Below an application.properties, so that the command line can choose for itself. */
  private static final int ORDINAL = 200;

  @Override
  public Iterable<ConfigSource> getConfigSources(ConfigSourceContext context) {
    Settings settings = Settings.of(context);
    try {
      return List.of(new PropertiesConfigSource(properties(settings), "sealift", ORDINAL));
    } catch (SealiftException refusedOnceLogsWork) {
      return List.of();
    }
  }

  static Map<String, String> properties(Settings settings) {
    return Map.of(
        "quarkus.management.host-enabled", Boolean.toString(settings.managementPort().isPresent()),
        "quarkus.management.port", settings.managementPort().orElse(0).toString(),
        "quarkus.management.host", settings.managementHost(),
        "quarkus.log.console.json.enabled", Boolean.toString(settings.logsJson()));
  }
}
