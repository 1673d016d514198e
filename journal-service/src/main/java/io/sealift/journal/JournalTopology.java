package io.sealift.journal;

import io.sealift.core.journal.Journal;
import io.sealift.core.work.Stage;
import io.sealift.proto.Topics;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.state.Stores;

/** Commands in; records, replies, offers and statuses out. Each sink is named after its topic. */
final class JournalTopology {
  private static final String SOURCE = "commands";
  private static final String PROCESSOR = "journal";

  private JournalTopology() {}

  static Topology of(Journal journal, Topics topics) {
    Topology topology =
        new Topology()
            .addSource(
                SOURCE, new StringDeserializer(), new ByteArrayDeserializer(), topics.commands())
            .addProcessor(PROCESSOR, () -> new JournalProcessor(journal, topics), SOURCE)
            .addStateStore(
                Stores.keyValueStoreBuilder(
                    Stores.persistentKeyValueStore(Topics.JOURNAL_STORE),
                    Serdes.String(),
                    Serdes.ByteArray()),
                PROCESSOR);
    Stream.concat(
            Stream.of(topics.replies(), topics.status()),
            Stream.of(Stage.values()).map(topics::offers))
        .forEach(
            topic ->
                topology.addSink(
                    topic, topic, new StringSerializer(), new ByteArraySerializer(), PROCESSOR));
    // A tick's key is the number of the partition that sent it to itself.
    StreamPartitioner<String, byte[]> toSender =
        (topic, key, value, partitions) -> Optional.of(Set.of(Integer.valueOf(key)));
    return topology.addSink(
        topics.commands(),
        topics.commands(),
        new StringSerializer(),
        new ByteArraySerializer(),
        toSender,
        PROCESSOR);
  }
}
