package io.sealift.bench.rig;

import io.sealift.worker.node.Settings;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.Locale;
import java.util.logging.ConsoleHandler;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** What Quarkus does for a service, for the benchmark's own main classes. */
public final class Programs {
  private Programs() {}

  public static void prepare() {
    // Kafka's broker cannot read its own settings in a Turkish locale.
    Locale.setDefault(Locale.ROOT);
    // Until Quarkus starts, its logging takes every level, and the driver would log each cell.
    Logger root = Logger.getLogger("");
    root.setLevel(Level.SEVERE);
    Stream.of(root.getHandlers()).forEach(root::removeHandler);
    root.addHandler(new ConsoleHandler());
  }

  /** Those of the environment. */
  public static Settings settings() {
    return Settings.of(new SmallRyeConfigBuilder().addDefaultSources().build());
  }
}
