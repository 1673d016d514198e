package io.sealift.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClickHouseServerTest {
  @TempDir static Path directory;
  private static ClickHouseServer server;

  @BeforeAll
  static void start() {
    server =
        ClickHouseServer.start(
            directory.resolve("a <place> & more"),
            Map.of(
                "reader", Map.of("readonly", "1"),
                "careless", Map.of("max_result_rows", "5", "result_overflow_mode", "break")));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void insertedRowsComeBackUnchanged() {
    ClickHouseHttp http = new ClickHouseHttp(server.endpoint());
    String rows = "1\tZoë + 50% & 東京\n2\tline\\nbreak\n";
    http.execute("CREATE TABLE notes (id UInt8, text String) ENGINE = MergeTree ORDER BY id");
    http.insert("INSERT INTO notes FORMAT TabSeparated", rows.getBytes(UTF_8));
    assertThat(http.execute("SELECT * FROM notes ORDER BY id")).isEqualTo(rows);
  }

  @Test
  void aWrongPasswordIsRefused() {
    Endpoint wrong = new Endpoint(server.endpoint().url(), "default", "");
    assertThatThrownBy(() -> new ClickHouseHttp(wrong).execute("SELECT 1"))
        .hasMessageStartingWith("ClickHouse refused");
  }

  @Test
  void furtherUsersGetTheirProfiles() {
    ClickHouseHttp reader = new ClickHouseHttp(server.endpoint("reader"));
    assertThatThrownBy(() -> reader.execute("CREATE DATABASE other"))
        .hasMessageContaining("readonly");
    ClickHouseHttp careless = new ClickHouseHttp(server.endpoint("careless"));
    assertThat(careless.execute("SELECT value FROM system.settings WHERE name = 'max_result_rows'"))
        .isEqualTo("5\n");
  }

  @Test
  void anErrorLateInAResultIsNotReturnedAsRows() {
    ClickHouseHttp http = new ClickHouseHttp(server.endpoint());
    assertThatThrownBy(
            () -> http.execute("SELECT number, throwIf(number = 900000) FROM numbers(1000000)"))
        .hasMessageStartingWith("ClickHouse refused");
  }

  @Test
  void anEndpointPrintsWithoutItsPassword() {
    assertThat(server.endpoint().toString())
        .contains(server.endpoint().url())
        .doesNotContain(server.endpoint().password());
  }
}
