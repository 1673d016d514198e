package io.sealift.worker.kafka;

import static java.util.Objects.requireNonNull;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.work.Stage;
import io.sealift.proto.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Creates the topics that are missing, and refuses those whose settings could lose a record. */
public final class TopicCheck {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final String HOUR = Long.toString(Duration.ofHours(1).toMillis());

  /** A topic; only the journal's own two depend on their number of partitions. */
  private record Wanted(String name, String policy, boolean partitioned) {}

  private static List<Wanted> wanted(Topics topics) {
    return Stream.concat(
            Stream.of(
                new Wanted(topics.journal(), TopicConfig.CLEANUP_POLICY_COMPACT, true),
                new Wanted(topics.commands(), TopicConfig.CLEANUP_POLICY_DELETE, true),
                new Wanted(topics.status(), TopicConfig.CLEANUP_POLICY_COMPACT, false),
                new Wanted(topics.replies(), TopicConfig.CLEANUP_POLICY_DELETE, false),
                new Wanted(topics.triggers(), TopicConfig.CLEANUP_POLICY_DELETE, false),
                new Wanted(topics.events(), TopicConfig.CLEANUP_POLICY_DELETE, false)),
            Stream.of(Stage.values())
                .map(
                    stage ->
                        new Wanted(topics.offers(stage), TopicConfig.CLEANUP_POLICY_DELETE, false)))
        .toList();
  }

  private TopicCheck() {}

  public static void ensure(Kafka kafka, int partitions) {
    int timeout = (int) TIMEOUT.toMillis();
    try (Admin admin =
        Admin.create(
            kafka.properties(
                Map.of(
                    AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
                    timeout,
                    AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG,
                    timeout)))) {
      List<Wanted> wanted = wanted(kafka.topics());
      createMissing(admin, wanted, partitions);
      List<Failure> problems = problemsOnceKnown(admin, wanted, partitions);
      if (!problems.isEmpty()) {
        throw new SealiftException(problems);
      }
    } catch (KafkaException | CompletionException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new SealiftException(
          Failure.retryable(
              ErrorCode.KAFKA_UNAVAILABLE,
              "Cannot prepare the topics on Kafka at "
                  + kafka.bootstrapServers()
                  + ": "
                  + cause.getMessage()));
    }
  }

  private static void createMissing(Admin admin, List<Wanted> wanted, int partitions) {
    Set<String> existing = await(admin.listTopics().names());
    List<NewTopic> missing =
        wanted.stream()
            .filter(topic -> !existing.contains(topic.name()))
            .map(topic -> newTopic(topic, partitions))
            .toList();
    for (KafkaFuture<Void> creation : admin.createTopics(missing).values().values()) {
      try {
        await(creation);
      } catch (CompletionException e) {
        // Services start side by side, and another may have been quicker.
        if (!(e.getCause() instanceof TopicExistsException)) {
          throw e;
        }
      }
    }
  }

  private static NewTopic newTopic(Wanted topic, int partitions) {
    return new NewTopic(
            topic.name(), Optional.of(topic.partitioned() ? partitions : 1), Optional.empty())
        .configs(
            Map.of(
                TopicConfig.CLEANUP_POLICY_CONFIG,
                topic.policy(),
                TopicConfig.RETENTION_MS_CONFIG,
                HOUR,
                TopicConfig.SEGMENT_MS_CONFIG,
                HOUR,
                TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
                Integer.toString(Kafka.MAX_MESSAGE_BYTES),
                TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG,
                "false"));
  }

  /** A broker learns of a new topic a moment after the controller has created it. */
  private static List<Failure> problemsOnceKnown(Admin admin, List<Wanted> wanted, int partitions) {
    Instant deadline = Instant.now().plus(TIMEOUT);
    while (true) {
      try {
        return problems(admin, wanted, partitions);
      } catch (CompletionException e) {
        if (!(e.getCause() instanceof UnknownTopicOrPartitionException)
            || Instant.now().isAfter(deadline)) {
          throw e;
        }
        LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
      }
    }
  }

  private static List<Failure> problems(Admin admin, List<Wanted> wanted, int partitions) {
    Map<String, TopicDescription> descriptions =
        await(admin.describeTopics(wanted.stream().map(Wanted::name).toList()).allTopicNames());
    Map<ConfigResource, Config> configs =
        await(admin.describeConfigs(wanted.stream().map(TopicCheck::resource).toList()).all());
    List<Failure> problems = new ArrayList<>();
    for (Wanted topic : wanted) {
      int actual = requireNonNull(descriptions.get(topic.name())).partitions().size();
      if (topic.partitioned() && actual != partitions) {
        problems.add(
            Failure.of(
                ErrorCode.CONFIGURATION_INVALID,
                "The topic "
                    + topic.name()
                    + " has "
                    + actual
                    + " partitions, but SEALIFT_KAFKA_PARTITIONS is "
                    + partitions
                    + ". The count is fixed when the journal is created, because it decides where"
                    + " each run's records are."));
      }
      Config config = requireNonNull(configs.get(resource(topic)));
      expect(
          topic,
          config.get(TopicConfig.CLEANUP_POLICY_CONFIG),
          topic.policy()::equals,
          topic.policy(),
          problems);
      expect(
          topic,
          config.get(TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG),
          "false"::equals,
          "false",
          problems);
      expect(
          topic,
          config.get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG),
          bytes -> Long.parseLong(bytes) >= Kafka.MAX_MESSAGE_BYTES,
          "at least " + Kafka.MAX_MESSAGE_BYTES,
          problems);
    }
    return problems;
  }

  private static void expect(
      Wanted topic,
      ConfigEntry setting,
      Predicate<String> isSafe,
      String safe,
      List<Failure> problems) {
    if (!isSafe.test(setting.value())) {
      problems.add(
          Failure.of(
              ErrorCode.CONFIGURATION_INVALID,
              "The topic "
                  + topic.name()
                  + " has "
                  + setting.name()
                  + "="
                  + setting.value()
                  + ". Set it to "
                  + safe
                  + "."));
    }
  }

  private static ConfigResource resource(Wanted topic) {
    return new ConfigResource(ConfigResource.Type.TOPIC, topic.name());
  }

  private static <T> T await(KafkaFuture<T> future) {
    return future.toCompletionStage().toCompletableFuture().join();
  }
}
