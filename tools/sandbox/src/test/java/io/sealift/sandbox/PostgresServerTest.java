package io.sealift.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresServerTest {
  @TempDir Path directory;

  @Test
  void runsBelowADirectoryClosedToOtherUsersAndLeavesNothing() throws Exception {
    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
    Path home = directory.resolve("it's a $place");
    String url;
    try (PostgresServer server = PostgresServer.start(home)) {
      url = server.jdbcUrl();
      assertThat(query(url, "SHOW listen_addresses")).isEqualTo("127.0.0.1");
      assertThat(query(url, "SHOW server_encoding")).isEqualTo("UTF8");
      assertThat(query(url, "SELECT 'B' < 'a'")).isEqualTo("t");
      assertThat(query(url, "SHOW server_version")).startsWith(server.version());
      assertThatThrownBy(() -> query(url.replace("password=", "password=x"), "SELECT 1"))
          .hasMessageContaining("password authentication failed");
      assertThat(home).isNotEmptyDirectory();
    }
    assertThat(home).isEmptyDirectory();
    assertThatThrownBy(() -> query(url, "SELECT 1")).isInstanceOf(SQLException.class);
  }

  @Test
  void runsFromDebiansPackageWithoutInstallingIt() throws Exception {
    try (PostgresServer server =
        PostgresServer.start(directory, PostgresPrograms.unpack(DebianPackages.shared()))) {
      assertThat(query(server.jdbcUrl(), "SELECT setting FROM pg_config WHERE name = 'SHAREDIR'"))
          .contains("sealift");
    }
  }

  private static String query(String url, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        ResultSet rows = connection.createStatement().executeQuery(sql)) {
      rows.next();
      return rows.getString(1);
    }
  }
}
