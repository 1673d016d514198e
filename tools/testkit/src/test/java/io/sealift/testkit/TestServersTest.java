package io.sealift.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealift.sandbox.ClickHouseHttp;
import java.nio.file.Files;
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
