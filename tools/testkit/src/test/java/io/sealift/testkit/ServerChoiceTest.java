package io.sealift.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealift.sandbox.Endpoint;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ServerChoiceTest {
  private static final String LICENCE = "SEALIFT_TEST_ACCEPT_SQLSERVER_EULA";

  @Test
  void eachServerCanBeGivenOnItsOwn() {
    ServerChoice choice =
        withoutDocker(
            Map.of(
                "SEALIFT_TEST_SQLSERVER_URL", "jdbc:sqlserver://127.0.0.1",
                "SEALIFT_TEST_SQLSERVER_USERNAME", "loader",
                "SEALIFT_TEST_SQLSERVER_PASSWORD", "secret",
                "SEALIFT_TEST_KAFKA", ""));
    assertThat(choice.givenSqlServer())
        .contains(new Endpoint("jdbc:sqlserver://127.0.0.1", "loader", "secret"));
    assertThat(choice.givenClickHouse()).isEmpty();
    assertThat(choice.givenKafka()).isEmpty();
  }

  @Test
  void dockerIsNotAskedUnlessTheLicenceIsAccepted() {
    assertThat(withoutDocker(Map.of()).useContainers()).isFalse();
    assertThat(withoutDocker(Map.of(LICENCE, "false")).useContainers()).isFalse();
  }

  @Test
  void anAcceptedLicenceMeansContainersOrFailure() {
    assertThat(new ServerChoice(Map.of(LICENCE, "true"), () -> true).useContainers()).isTrue();
    assertThatThrownBy(() -> new ServerChoice(Map.of(LICENCE, "true"), () -> false).useContainers())
        .hasMessageContaining("Docker does not run");
  }

  @Test
  void aMisspeltSwitchIsRefused() {
    assertThatThrownBy(() -> withoutDocker(Map.of(LICENCE, "Y")).useContainers())
        .hasMessageContaining("must be true or false");
    assertThatThrownBy(
            () -> withoutDocker(Map.of("SEALIFT_TEST_SNAPSHOT", "true")).readCommittedSnapshot())
        .hasMessageContaining("must be on or off");
  }

  @Test
  void snapshotIsOffUnlessAskedFor() {
    assertThat(withoutDocker(Map.of()).readCommittedSnapshot()).isFalse();
    assertThat(withoutDocker(Map.of("SEALIFT_TEST_SNAPSHOT", "on")).readCommittedSnapshot())
        .isTrue();
  }

  private static ServerChoice withoutDocker(Map<String, String> variables) {
    return new ServerChoice(
        variables,
        () -> {
          throw new AssertionError("Docker was probed");
        });
  }
}
