package io.sealift.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.sealift.sandbox.Endpoint;
import io.sealift.testkit.TestServers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Passwords and row values that are planted where they could leak, and the search for them. */
final class Secrets {
  static final String TEXT = "Zq7plantedValue";
  static final String NUMBER = "918273645546372";
  private static final String PASSWORD = "Xw9plantedPassword";

  private Secrets() {}

  /** Connections that fail, each with a password in its URL. */
  static Map<String, String> connections(Network network) {
    Map<String, String> connections = new HashMap<>();
    String source = network.source().endpoint().url();
    String target = network.target().endpoint().url();
    source += source.contains("?") ? "&" : "?";
    Map.of(
            "SOURCE_DENIED", source + "password=" + PASSWORD,
            "SOURCE_MALFORMED", source + "password=" + PASSWORD + "&socket_timeout=" + PASSWORD,
            "TARGET_DENIED", target + ";password=" + PASSWORD,
            "TARGET_MALFORMED", target + ";password=" + PASSWORD + ";loginTimeout=" + PASSWORD)
        .forEach(
            (name, url) ->
                connections.putAll(
                    Databases.connection(name, new Endpoint(url, "nobody", PASSWORD))));
    return connections;
  }

  /** The planted secrets, and the servers' own passwords, that are in the text or bytes. */
  static List<String> foundIn(String text) {
    return found(
        Stream.of(
            TEXT,
            NUMBER,
            PASSWORD,
            TestServers.clickHouse().password(),
            TestServers.sqlServer().password()),
        text);
  }

  static List<String> found(Stream<String> secrets, String text) {
    return secrets
        .filter(secret -> !secret.isEmpty())
        .filter(
            secret ->
                text.contains(secret)
                    || text.contains(new String(secret.getBytes(UTF_16LE), ISO_8859_1)))
        .toList();
  }

  /** A source table whose rows are alike but for their ids; {@code bytes} is no UTF-8. */
  static String table(int rows) {
    String table = Databases.uniqueName("planted");
    Databases.source()
        .execute(
            "CREATE TABLE "
                + table
                + " (id UInt32, n Int64, label String, bytes String) ENGINE = MergeTree ORDER BY"
                + " id");
    Databases.source()
        .execute(
            "INSERT INTO %s SELECT toUInt32(number), %s, '%s日', concat('%s', unhex('ff')) FROM numbers(%s)"
                .formatted(table, NUMBER, TEXT, TEXT, rows));
    return table;
  }
}
