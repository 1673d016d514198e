package io.sealift.e2e;

import io.sealift.testkit.TestServers;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** The proxies through which the programs under test reach the two databases. */
record Network(Proxy source, Proxy target) implements AutoCloseable {
  static Network open() throws IOException {
    return new Network(
        new Proxy(TestServers.clickHouse(), 8123), new Proxy(TestServers.sqlServer(), 1433));
  }

  /** The connections {@code source} and {@code target}. */
  Map<String, String> environment() {
    Map<String, String> environment =
        new HashMap<>(Databases.connection("SOURCE", source.endpoint()));
    environment.putAll(Databases.connection("TARGET", target.endpoint()));
    return environment;
  }

  @Override
  public void close() throws IOException {
    source.close();
    target.close();
  }
}
