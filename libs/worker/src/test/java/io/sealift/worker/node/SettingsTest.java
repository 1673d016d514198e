package io.sealift.worker.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealift.core.port.ConnectionSettings;
import io.sealift.core.work.Stage;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingsTest {
  private static Settings environment(Map<String, String> variables) {
    return Settings.of(
        new SmallRyeConfigBuilder()
            .addDefaultInterceptors()
            .withSources(new EnvConfigSource(variables, 300))
            .build());
  }

  @Test
  void aConnectionComesFromItsThreeVariablesAndItsPasswordStaysAsTyped() {
    String password = " a${b}$$c\\d, ";
    Settings settings =
        environment(
            Map.of(
                "SEALIFT_CONNECTIONS_DATA_LAKE_URL",
                "jdbc:x",
                "SEALIFT_CONNECTIONS_DATA_LAKE_USERNAME",
                "me",
                "SEALIFT_CONNECTIONS_DATA_LAKE_PASSWORD",
                password));
    assertThat(settings.connection("data_lake"))
        .isEqualTo(new ConnectionSettings("data_lake", "jdbc:x", "me", password));
  }

  @Test
  void aMissingConnectionNamesItsVariable() {
    assertThatThrownBy(() -> environment(Map.of()).connection("warehouse"))
        .hasMessageContainingAll("DEPENDENCY_MISSING", "SEALIFT_CONNECTIONS_WAREHOUSE_URL");
  }

  @Test
  void aBadValueNamesItsVariable() {
    Settings settings =
        environment(Map.of("SEALIFT_THREADS_IMPORT", "0", "SEALIFT_INSTALLATION", "../x"));
    assertThatThrownBy(() -> settings.threads(Stage.IMPORT))
        .hasMessageStartingWith("CONFIGURATION_INVALID: Set SEALIFT_THREADS_IMPORT to");
    assertThatThrownBy(settings::installation)
        .hasMessageStartingWith("CONFIGURATION_INVALID: Set SEALIFT_INSTALLATION to");
    assertThatThrownBy(settings::bootstrapServers)
        .hasMessageContaining("SEALIFT_KAFKA_BOOTSTRAP_SERVERS");
  }
}
