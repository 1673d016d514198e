package io.sealift.worker.node;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealift.sandbox.SecureKafkaBroker;
import io.sealift.testkit.Certificates;
import io.sealift.worker.kafka.TopicCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From the variables to a broker that demands TLS and a login. */
class KafkaSettingsTest {
  private static final String PASSWORD = "hunter2 \"; user=\\n ${x}\\";

  private static Certificates certificates;
  private static SecureKafkaBroker broker;

  @BeforeAll
  static void startBroker(@TempDir Path directory) throws Exception {
    certificates = new Certificates(directory);
    broker = certificates.startKafka();
    broker.addUser("me", PASSWORD);
    for (String user : List.of("me", Certificates.SUBJECT)) {
      for (AclOperation operation :
          List.of(AclOperation.DESCRIBE, AclOperation.DESCRIBE_CONFIGS, AclOperation.CREATE)) {
        broker.allow(
            user, operation, new ResourcePattern(ResourceType.TOPIC, "ours", PatternType.PREFIXED));
      }
    }
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  /** Takes pairs of a name after {@code SEALIFT_KAFKA_} and a value. */
  private static void connect(String... changes) {
    Map<String, String> variables = new HashMap<>();
    variables.put("SEALIFT_KAFKA_BOOTSTRAP_SERVERS", broker.scramAddress());
    variables.put("SEALIFT_KAFKA_TOPIC_PREFIX", "ours");
    variables.put("SEALIFT_KAFKA_USERNAME", "me");
    variables.put("SEALIFT_KAFKA_PASSWORD", PASSWORD);
    variables.put("SEALIFT_KAFKA_CA_CERTIFICATE", certificates.authority().toString());
    for (int i = 0; i < changes.length; i += 2) {
      variables.put("SEALIFT_KAFKA_" + changes[i], changes[i + 1]);
    }
    TopicCheck.ensure(SettingsTest.environment(variables).kafka(), 1);
  }

  private static void assertRefused(String words, String... changes) {
    assertThatThrownBy(() -> connect(changes))
        .hasMessageStartingWith("CONFIGURATION_INVALID")
        .hasMessageContaining(words)
        .hasMessageNotContaining("hunter2")
        .hasMessageNotContaining("\n");
  }

  @Test
  void aPasswordOfAnyCharactersLogsInOverTls() {
    assertThatCode(KafkaSettingsTest::connect).doesNotThrowAnyException();
  }

  @Test
  void aClientCertificateLogsIn() {
    assertThatCode(
            () ->
                connect(
                    "BOOTSTRAP_SERVERS",
                    broker.mutualAddress(),
                    "USERNAME",
                    "",
                    "PASSWORD",
                    "",
                    "CLIENT_CERTIFICATE",
                    certificates.certificate().toString(),
                    "CLIENT_KEY_FILE",
                    certificates.key().toString()))
        .doesNotThrowAnyException();
  }

  @Test
  void whatTheBrokerOrItsCertificateRefusesIsOneSentenceWithItsRemedy() {
    assertRefused("refused the login", "PASSWORD", "hunter2");
    assertRefused("_SASL_MECHANISM", "SASL_MECHANISM", "PLAIN");
    assertRefused("SEALIFT_KAFKA_CA_CERTIFICATE", "CA_CERTIFICATE", "");
    assertRefused(
        "by a name", "BOOTSTRAP_SERVERS", broker.scramAddress().replace("127.0.0.1", "localhost"));
    assertRefused("Grant the ACLs", "TOPIC_PREFIX", "theirs");
    assertRefused("too few brokers", "TOPIC_PREFIX", "ours3", "REPLICATION_FACTOR", "3");
  }

  @Test
  void aTopicThatIsManagedFromOutsideAndMissingIsNamedAndNotCreated() {
    for (int start = 0; start < 2; start++) {
      assertRefused(
          "lacks ours2-journal-changelog, ours2.commands",
          "TOPIC_PREFIX",
          "ours2",
          "CREATE_TOPICS",
          "false");
    }
  }

  @Test
  void aLoginOrCertificateThatWouldGoUnusedIsRefused() {
    assertRefused("would not use SEALIFT_KAFKA_USERNAME", "SECURITY_PROTOCOL", "SSL");
    assertRefused("would not use the certificates", "SECURITY_PROTOCOL", "sasl_plaintext");
    assertRefused("Set both SEALIFT_KAFKA_USERNAME and", "PASSWORD", "");
    assertRefused(
        "Set SEALIFT_KAFKA_USERNAME",
        "SECURITY_PROTOCOL",
        "SASL_SSL",
        "USERNAME",
        "",
        "PASSWORD",
        "");
  }

  @Test
  void aFileThatIsNotTheExpectedPemIsRefusedWithoutBeingQuoted(@TempDir Path directory)
      throws IOException {
    String certificate = certificates.certificate().toString();
    Path damaged =
        Files.writeString(
            directory.resolve("key"),
            "-----BEGIN PRIVATE KEY-----\nhunter2x\n-----END PRIVATE KEY-----\n");

    assertRefused("BEGIN CERTIFICATE", "CA_CERTIFICATE", certificates.key().toString());
    assertRefused("openssl pkcs8", "CLIENT_CERTIFICATE", certificate, "CLIENT_KEY", certificate);
    assertRefused("PEM files", "CLIENT_CERTIFICATE", certificate, "CLIENT_KEY", damaged.toString());
    assertRefused(
        "Cannot read the file",
        "CLIENT_CERTIFICATE",
        certificate,
        "CLIENT_KEY",
        Files.readString(damaged));
  }
}
