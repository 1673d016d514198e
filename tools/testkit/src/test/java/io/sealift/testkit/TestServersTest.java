package io.sealift.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealift.sandbox.ClickHouseHttp;
import io.sealift.sandbox.Endpoint;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;

class TestServersTest {
  @Test
  void clickHouseAnswersAndIsStartedOnce() {
    assertThat(new ClickHouseHttp(TestServers.clickHouse()).execute("SELECT 6 * 7"))
        .isEqualTo("42\n");
    assertThat(TestServers.clickHouse()).isSameAs(TestServers.clickHouse());
  }

  @Test
  void sqlServerAnswers() throws Exception {
    Endpoint server = TestServers.sqlServer();
    try (Connection connection =
            DriverManager.getConnection(server.url(), server.username(), server.password());
        ResultSet rows = connection.createStatement().executeQuery("SELECT 6 * 7")) {
      assertThat(rows.next()).isTrue();
      assertThat(rows.getInt(1)).isEqualTo(42);
    }
  }

  @Test
  void kafkaAnswers() throws Exception {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", TestServers.kafka()))) {
      assertThat(admin.describeCluster().clusterId().get()).isNotBlank();
    }
  }

  @Test
  void theIeeeRegistryIsTheWholeList() throws Exception {
    assertThat(Files.readAllLines(TestServers.ieeeRegistry()))
        .startsWith("Registry,Assignment,Organization Name,Organization Address")
        .hasSizeGreaterThan(20_000);
  }
}
