package io.sealift.testkit;

import io.sealift.sandbox.Endpoint;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** What the environment says about the servers. An empty variable counts as unset. */
final class ServerChoice {
  private static final String LICENCE = "SEALIFT_TEST_ACCEPT_SQLSERVER_EULA";
  private static final String SNAPSHOT = "SEALIFT_TEST_SNAPSHOT";

  private final Map<String, String> variables;
  private final BooleanSupplier dockerRuns;

  ServerChoice(Map<String, String> variables, BooleanSupplier dockerRuns) {
    this.variables = variables;
    this.dockerRuns = dockerRuns;
  }

  Optional<Endpoint> givenSqlServer() {
    return given("SEALIFT_TEST_SQLSERVER", "sa");
  }

  Optional<Endpoint> givenClickHouse() {
    return given("SEALIFT_TEST_CLICKHOUSE", "default");
  }

  Optional<String> givenKafka() {
    return variable("SEALIFT_TEST_KAFKA");
  }

  /** Never falls back: a green run on the stand-in would pass for one on SQL Server. */
  boolean useContainers() {
    if (!flag(LICENCE, "true", "false")) {
      return false;
    }
    if (!dockerRuns.getAsBoolean()) {
      throw new IllegalStateException(
          LICENCE
              + " asks for containers, but Docker does not run. Start it, or unset the variable.");
    }
    return true;
  }

  boolean readCommittedSnapshot() {
    return flag(SNAPSHOT, "on", "off");
  }

  private Optional<Endpoint> given(String prefix, String defaultUsername) {
    String username = variable(prefix + "_USERNAME").orElse(defaultUsername);
    String password = variable(prefix + "_PASSWORD").orElse("");
    return variable(prefix + "_URL").map(url -> new Endpoint(url, username, password));
  }

  private boolean flag(String name, String yes, String no) {
    String value = variable(name).orElse(no);
    if (!value.equals(yes) && !value.equals(no)) {
      throw new IllegalStateException(
          "%s must be %s or %s, not %s.".formatted(name, yes, no, value));
    }
    return value.equals(yes);
  }

  private Optional<String> variable(String name) {
    return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
  }
}
