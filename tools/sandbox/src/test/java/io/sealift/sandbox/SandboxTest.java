package io.sealift.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxTest {
  @TempDir Path directory;

  @Test
  void servesASourceAndATargetAndThenRemovesThem() throws Exception {
    try (Sandbox sandbox = Sandbox.start(directory, line -> {})) {
      assertThat(new ClickHouseHttp(sandbox.source()).execute("SELECT 6 * 7")).isEqualTo("42\n");
      Endpoint target = sandbox.target();
      try (Connection connection =
              DriverManager.getConnection(target.url(), target.username(), target.password());
          ResultSet rows = connection.createStatement().executeQuery("SELECT 6 * 7")) {
        assertThat(rows.next()).isTrue();
        assertThat(rows.getInt(1)).isEqualTo(42);
      }
      assertThatThrownBy(() -> DriverManager.getConnection(target.url(), target.username(), "x"))
          .hasMessageContaining("Login failed");
      assertThat(sandbox.sourceDescription()).matches("ClickHouse \\d+\\..*");
      assertThat(sandbox.targetDescription())
          .matches("a stand-in for SQL Server: a TDS front on PostgreSQL \\d+.*");
    }
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void anUnusableDirectoryIsNamed() throws Exception {
    Path file = Files.createFile(directory.resolve("file"));
    assertThatThrownBy(() -> Sandbox.start(file, line -> {}))
        .isInstanceOf(SandboxException.class)
        .hasMessageContaining(file.toString());
  }
}
