package io.sealift.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sealift.sandbox.SecureKafkaBroker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.utils.SecurityUtils;

/** Does on a local broker what Strimzi's operators would do with the chart's topics and users. */
final class Strimzi {
  record Grant(String user, AclOperation operation, ResourcePattern resource) {
    /** Takes Strimzi's words and Kafka's alike. */
    static Grant of(String user, String operation, String type, String name, String pattern) {
      return new Grant(
          user,
          SecurityUtils.operation(operation),
          new ResourcePattern(
              SecurityUtils.resourceType(type),
              name,
              pattern.startsWith("prefix")
                  ? PatternType.PREFIXED
                  : PatternType.valueOf(pattern.toUpperCase(Locale.ROOT))));
    }
  }

  private Strimzi() {}

  static List<Grant> grants(Chart chart) {
    List<Grant> grants = new ArrayList<>();
    for (JsonNode user : chart.all("KafkaUser")) {
      for (JsonNode acl : user.at("/spec/authorization/acls")) {
        for (JsonNode operation : acl.get("operations")) {
          grants.add(
              Grant.of(
                  Chart.name(user),
                  operation.asText(),
                  acl.at("/resource/type").asText(),
                  acl.at("/resource/name").asText(),
                  acl.at("/resource/patternType").asText()));
        }
      }
    }
    return grants;
  }

  /** Returns the users' Secrets. */
  static Map<String, Map<String, String>> apply(Chart chart, SecureKafkaBroker broker) {
    Map<String, Object> client = new HashMap<>(broker.asAdministrator().clientSettings());
    client.put("bootstrap.servers", broker.asAdministrator().bootstrapServers());
    try (Admin admin = Admin.create(client)) {
      admin
          .createTopics(
              chart.all("KafkaTopic").stream().map(topic -> topic(topic.get("spec"))).toList())
          .all()
          .toCompletionStage()
          .toCompletableFuture()
          .join();
    }
    Map<String, Map<String, String>> secrets = new HashMap<>();
    for (JsonNode user : chart.all("KafkaUser")) {
      assertThat(user.at("/spec/authentication/type").asText()).isEqualTo("scram-sha-512");
      String password = UUID.randomUUID().toString();
      broker.addUser(Chart.name(user), password);
      secrets.put(Chart.name(user), Map.of("password", password));
    }
    grants(chart).forEach(grant -> broker.allow(grant.user(), grant.operation(), grant.resource()));
    return secrets;
  }

  private static NewTopic topic(JsonNode spec) {
    return new NewTopic(
            spec.get("topicName").asText(),
            spec.get("partitions").asInt(),
            (short) spec.path("replicas").asInt(1))
        .configs(
            spec.get("config")
                .propertyStream()
                .collect(
                    Collectors.toMap(Map.Entry::getKey, setting -> setting.getValue().asText())));
  }
}
