package io.sealift.sqlserver;

import static io.sealift.sqlserver.TestRun.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.port.ConnectionSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionTest {
  private static final String SECRET = "planted-secret";

  @Test
  void aWrongPasswordIsDenied() {
    ConnectionSettings right = TestDatabase.settings();

    Failure failure =
        failure(ErrorCode.TARGET_DENIED, target(right.url(), right.username())::install);

    assertThat(failure.retryable()).isFalse();
    assertThat(failure.message()).contains("'warehouse'", "password").doesNotContain(SECRET);
  }

  @Test
  void aClosedPortIsWorthTryingAgain() throws IOException {
    int port;
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = taken.getLocalPort();
    }

    Failure failure =
        failure(
            ErrorCode.TARGET_UNAVAILABLE,
            target("jdbc:sqlserver://127.0.0.1:" + port + ";password=" + SECRET, "someone")
                ::install);

    assertThat(failure.retryable()).isTrue();
    assertThat(failure.message())
        .contains("'warehouse'", "refused")
        .doesNotContain(SECRET, "127.0.0.1");
  }

  @Test
  void aServerThatNeverAnswersIsWorthTryingAgain() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String url = "jdbc:sqlserver://127.0.0.1:" + silent.getLocalPort() + ";loginTimeout=1";

      assertThat(failure(ErrorCode.TARGET_UNAVAILABLE, target(url, "someone")::install).message())
          .contains("did not answer");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sqlserver://someone:" + SECRET + "@127.0.0.1",
        "jdbc:sqlserver://127.0.0.1:" + SECRET,
        "jdbc:sqlserver://127.0.0.1;" + SECRET,
        "jdbc:sqlserver://127.0.0.1;encrypt=" + SECRET
      })
  void aMalformedUrlIsRefusedWithoutBeingQuoted(String url) {
    assertThat(failure(ErrorCode.CONFIGURATION_INVALID, target(url, "someone")::install).message())
        .contains("'warehouse'")
        .doesNotContain(SECRET);
  }

  @Test
  void aLedgerNameThatTheBulkCopyCannotTakeIsRefused() {
    ConnectionSettings settings = new ConnectionSettings("warehouse", "", null, null);

    failure(ErrorCode.CONFIGURATION_INVALID, () -> new SqlServerTarget(settings, "журнал"));
  }

  private static SqlServerTarget target(String url, String user) {
    return new SqlServerTarget(new ConnectionSettings("warehouse", url, user, SECRET), "unreached");
  }
}
