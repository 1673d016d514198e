package io.sealift.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads a broker's topics as an outsider would, aborted transactions included. */
final class KafkaContents {
  private KafkaContents() {}

  /** Each topic's keys and values end to end, one character to a byte. */
  static Map<String, String> read(String bootstrapServers) {
    Map<String, StringBuilder> contents = new TreeMap<>();
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", bootstrapServers, "enable.metrics.push", false),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer())) {
      List<TopicPartition> partitions =
          consumer.listTopics().values().stream()
              .flatMap(List::stream)
              .map(info -> new TopicPartition(info.topic(), info.partition()))
              .toList();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      while (partitions.stream()
          .anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
        consumer
            .poll(Duration.ofMillis(100))
            .forEach(
                record ->
                    Stream.of(record.key(), record.value())
                        .filter(Objects::nonNull)
                        .forEach(
                            bytes ->
                                contents
                                    .computeIfAbsent(record.topic(), topic -> new StringBuilder())
                                    .append(new String(bytes, ISO_8859_1))));
      }
    }
    return contents.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().toString()));
  }
}
