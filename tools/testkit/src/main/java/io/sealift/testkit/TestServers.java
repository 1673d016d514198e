package io.sealift.testkit;

import io.sealift.sandbox.DebianPackages;
import io.sealift.sandbox.Endpoint;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The servers that all tests in a JVM share. Each is the first of: the one that the environment
 * names; a container, if SQL Server's licence is accepted; the local sandbox's.
 *
 * <p>A given server keeps what earlier runs left in it, so tests use names of their own.
 */
public final class TestServers {
  private static final ServerChoice CHOICE =
      new ServerChoice(System.getenv(), Containers::dockerRuns);
  private static final SharedServer<Endpoint> SQL_SERVER =
      new SharedServer<>("SQL Server", TestServers::startSqlServer);
  private static final SharedServer<Endpoint> CLICKHOUSE =
      new SharedServer<>("ClickHouse", TestServers::startClickHouse);
  private static final SharedServer<String> KAFKA =
      new SharedServer<>("Kafka", TestServers::startKafka);

  private static final SharedServer<Bucket> S3 = new SharedServer<>("S3", LocalServers::s3);

  private TestServers() {}

  public static Endpoint sqlServer() {
    return SQL_SERVER.address();
  }

  /** What crashes {@link #sqlServer} and waits for its recovery. Only the stand-in allows it. */
  public static Optional<Runnable> sqlServerRestart() {
    return SQL_SERVER.running().restart();
  }

  public static Endpoint clickHouse() {
    return CLICKHOUSE.address();
  }

  /** The value for {@code bootstrap.servers}. */
  public static String kafka() {
    return KAFKA.address();
  }

  /** One bucket on S3Proxy, whatever the environment says. */
  public static Bucket s3() {
    return S3.address();
  }

  /** The IEEE's list of MAC address blocks, {@code oui.csv}, from Debian's ieee-data. */
  public static Path ieeeRegistry() {
    return DebianPackages.shared().unpack("ieee-data").resolve("usr/share/ieee-data/oui.csv");
  }

  private static Running<Endpoint> startSqlServer() {
    return CHOICE
        .givenSqlServer()
        .map(Running::given)
        .orElseGet(
            () ->
                CHOICE.useContainers()
                    ? Containers.sqlServer(CHOICE.readCommittedSnapshot())
                    : LocalServers.sqlServer());
  }

  private static Running<Endpoint> startClickHouse() {
    return CHOICE
        .givenClickHouse()
        .map(Running::given)
        .orElseGet(
            () -> CHOICE.useContainers() ? Containers.clickHouse() : LocalServers.clickHouse());
  }

  private static Running<String> startKafka() {
    return CHOICE
        .givenKafka()
        .map(Running::given)
        .orElseGet(() -> CHOICE.useContainers() ? Containers.kafka() : LocalServers.kafka());
  }
}
