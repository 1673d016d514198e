package io.sealift.testkit;

import io.sealift.sandbox.ClickHouseServer;
import io.sealift.sandbox.Endpoint;
import io.sealift.sandbox.KafkaBroker;
import io.sealift.sandbox.StandInServer;
import java.nio.file.Path;
import java.util.Optional;

/** The sandbox's servers, with their files in the temporary directory. */
final class LocalServers {
  private static final Path TEMPORARY = Path.of(System.getProperty("java.io.tmpdir"));

  private LocalServers() {}

  static Running<Endpoint> sqlServer() {
    StandInServer server = StandInServer.start(TEMPORARY);
    return new Running<>(
        server.endpoint(), server.description(), server::close, Optional.of(server::restart));
  }

  static Running<Endpoint> clickHouse() {
    ClickHouseServer server = ClickHouseServer.start(TEMPORARY);
    return new Running<>(server.endpoint(), "local ClickHouse " + server.version(), server::close);
  }

  static Running<String> kafka() {
    KafkaBroker broker = KafkaBroker.startThrowAway(TEMPORARY);
    return new Running<>(broker.bootstrapServers(), "the broker inside this JVM", broker::close);
  }
}
