package io.sealift.extractor.clickhouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.testkit.Certificates;
import io.sealift.testkit.TlsFront;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The driver against a TLS front before the usual server. */
class TlsTest {
  private static Certificates certificates;
  private static String trustingTheAuthority;

  @BeforeAll
  static void makeCertificates(@TempDir Path directory) throws Exception {
    certificates = new Certificates(directory);
    trustingTheAuthority = "&sslrootcert=" + certificates.authority();
  }

  @Test
  void aSelfSignedCertificateIsRefusedUnlessTheUrlTrustsIt() throws Exception {
    through(certificates.selfSigned(), "127.0.0.1", "", TlsTest::assertUntrusted);
    through(certificates.selfSigned(), "127.0.0.1", "&ssl_mode=trust", TlsTest::assertRead);
  }

  @Test
  void anAuthorityInAMountedPemFileIsTrustedOnlyForTheNamesItSigned() throws Exception {
    SSLContext signed = certificates.signed();

    through(signed, "127.0.0.1", "", TlsTest::assertUntrusted);
    through(signed, "localhost", trustingTheAuthority, TlsTest::assertUntrusted);
    through(signed, "127.0.0.1", trustingTheAuthority, TlsTest::assertRead);
    through(signed, "localhost", trustingTheAuthority + "&ssl_mode=verify_ca", TlsTest::assertRead);
    through(
        signed, "localhost", trustingTheAuthority + "&ssl_socket_sni=other", TlsTest::assertRead);
  }

  @Test
  void anAuthorityFileThatIsMissingIsNotBlamedOnTheServer() throws Exception {
    through(
        certificates.signed(),
        "127.0.0.1",
        trustingTheAuthority + ".absent",
        transfer ->
            assertThat(transfer.failure().code()).isEqualTo(ErrorCode.CONFIGURATION_INVALID));
  }

  private static void assertRead(Transfer transfer) {
    assertThat(transfer.rows()).containsExactly("0");
  }

  private static void assertUntrusted(Transfer transfer) {
    Failure failure = transfer.failure();

    assertThat(failure.code()).isEqualTo(ErrorCode.SOURCE_UNAVAILABLE);
    assertThat(failure.message()).contains("not trusted", "sslrootcert=");
  }

  private static void through(
      SSLContext server, String host, String options, Consumer<Transfer> check) throws IOException {
    try (Database database = Database.On.USUAL.create()) {
      URI direct = URI.create(database.url().replaceFirst("[^/]*", "http:"));
      try (TlsFront front = new TlsFront(server, direct.getHost(), direct.getPort())) {
        String url =
            "jdbc:clickhouse://%s:%s/%s?ssl=true%s"
                .formatted(host, front.port(), database.name, options);
        check.accept(database.transfer("system.one").through(database.connection(url)));
      }
    }
  }
}
