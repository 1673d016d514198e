package io.sealift.worker.kafka;

import io.sealift.proto.Topics;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.CommonClientConfigs;

/** The settings that all of Sealift's Kafka clients share. */
public record Kafka(
    String bootstrapServers, Map<String, String> login, Topics topics, Creation creation) {
  /** Room for the contract of the widest table. */
  public static final int MAX_MESSAGE_BYTES = 8 << 20;

  /**
   * Whether missing topics are created.
   *
   * @param replicas empty for the broker's default
   */
  public record Creation(boolean allowed, Optional<Short> replicas) {}

  public Kafka(String bootstrapServers, Map<String, String> login, Topics topics) {
    this(bootstrapServers, login, topics, new Creation(true, Optional.empty()));
  }

  public Kafka(String bootstrapServers) {
    this(bootstrapServers, Map.of(), Topics.DEFAULT);
  }

  @Override
  public String toString() {
    return bootstrapServers;
  }

  public Map<String, Object> properties(Map<String, Object> own) {
    Map<String, Object> properties = new HashMap<>(own);
    properties.putAll(login);
    properties.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
    properties.put(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
    properties.put(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, "");
    // A new broker answers "not yet" many times, and each costs this long.
    properties.put(CommonClientConfigs.RETRY_BACKOFF_MS_CONFIG, 20L);
    return properties;
  }
}
