package io.sealift.worker.node;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.port.ConnectionSettings;
import io.sealift.core.work.Stage;
import io.smallrye.config.Expressions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.microprofile.config.Config;

/**
 * Sealift's configuration. A missing or bad value is refused by its environment variable's name.
 */
public final class Settings {
  private static final String PREFIX = "sealift.";

  private final Function<String, Optional<String>> values;

  private Settings(Function<String, Optional<String>> values) {
    this.values = values;
  }

  public static Settings of(Config config) {
    // A password may hold "${", which is not an expression.
    return new Settings(
        name ->
            Expressions.withoutExpansion(
                () -> config.getOptionalValue(PREFIX + name, String.class)));
  }

  /** These settings with some replaced; names have no {@code sealift.} prefix. */
  public Settings with(Map<String, String> overrides) {
    return new Settings(
        name -> Optional.ofNullable(overrides.get(name)).or(() -> values.apply(name)));
  }

  /** These settings with other defaults. */
  public Settings withDefaults(Map<String, String> defaults) {
    return new Settings(
        name -> values.apply(name).or(() -> Optional.ofNullable(defaults.get(name))));
  }

  /** The command line's state directory. */
  public Path home() {
    return values
        .apply("home")
        .map(Path::of)
        .orElse(Path.of(System.getProperty("user.home"), ".sealift"))
        .toAbsolutePath();
  }

  /** The server on which the command line acts. */
  public Optional<String> url() {
    return values.apply("url");
  }

  public ConnectionSettings connection(String name) {
    String prefix = "connections." + name + ".";
    String url =
        values
            .apply(prefix + "url")
            .orElseThrow(
                () ->
                    new SealiftException(
                        ErrorCode.DEPENDENCY_MISSING,
                        "The connection '"
                            + name
                            + "' is not configured. Set "
                            + variable(prefix + "url")
                            + " to its JDBC URL, and beside it _USERNAME and _PASSWORD."));
    return new ConnectionSettings(
        name,
        url.strip(),
        values.apply(prefix + "username").orElse(null),
        values.apply(prefix + "password").orElse(null));
  }

  public String installation() {
    // No default: two installations with one name would collect each other's tables.
    return matching(
        "installation",
        "",
        "[a-z0-9]{1,16}",
        "a name that no other installation has: up to 16 small letters and digits");
  }

  /** The schema in each target database that holds receipts and attempt tables. */
  public String schema() {
    return matching(
        "schema",
        "sealift",
        "[A-Za-z_][A-Za-z0-9_]{0,62}",
        "up to 63 ASCII letters, digits and underscores");
  }

  public String bootstrapServers() {
    return required("kafka.bootstrap-servers", "Kafka's host:port");
  }

  public int partitions() {
    return number("kafka.partitions", 12);
  }

  public Path storeDirectory() {
    return Path.of(required("store.directory", "a directory that all four stages share"));
  }

  public Path stateDirectory() {
    return Path.of(
        required("journal.state-directory", "a directory for this replica's copy of the journal"));
  }

  /** A name that one journal replica keeps across restarts, which spares them a rebalance. */
  public Optional<String> replica() {
    return values.apply("journal.replica");
  }

  public Path manifests() {
    return Path.of(required("manifests", "the directory that holds the manifests"));
  }

  public int threads(Stage stage) {
    return number(
        "threads." + stage.name().toLowerCase(Locale.ROOT),
        stage == Stage.CONTROL || stage == Stage.INSPECT ? 4 : 2);
  }

  public Duration lease() {
    return Duration.ofSeconds(number("lease-seconds", 20));
  }

  /** How long a worker that is told to stop lets its work finish. */
  public Duration drain() {
    return Duration.ofSeconds(number("drain-seconds", 20));
  }

  /** How long a run waits out a server that is down, busy or behind. */
  public Duration patience() {
    return Duration.ofSeconds(number("patience-seconds", 900));
  }

  public Duration sweep() {
    return Duration.ofSeconds(number("sweep-seconds", 600));
  }

  public Duration retention() {
    return Duration.ofDays(number("retention-days", 30));
  }

  private int number(String name, int byDefault) {
    return Integer.parseInt(
        matching(
            name,
            Integer.toString(byDefault),
            "[1-9][0-9]{0,5}",
            "a whole number from 1 to 999999"));
  }

  private String matching(String name, String byDefault, String pattern, String expected) {
    String value = values.apply(name).orElse(byDefault).strip();
    if (!value.matches(pattern)) {
      throw invalid(name, expected);
    }
    return value;
  }

  private String required(String name, String expected) {
    return values.apply(name).orElseThrow(() -> invalid(name, expected));
  }

  private static SealiftException invalid(String name, String expected) {
    return new SealiftException(
        ErrorCode.CONFIGURATION_INVALID, "Set " + variable(name) + " to " + expected + ".");
  }

  /** The environment variable that gives a setting. */
  public static String variable(String name) {
    return (PREFIX + name).replaceAll("[^A-Za-z0-9]", "_").toUpperCase(Locale.ROOT);
  }
}
