package io.sealift.worker.node;

import io.sealift.core.port.PayloadStore;
import io.sealift.core.work.Stage;
import io.sealift.core.work.StageHandler;
import io.sealift.worker.Worker;
import io.sealift.worker.kafka.JournalClient;
import io.sealift.worker.kafka.Kafka;
import io.sealift.worker.kafka.TopicCheck;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One process's place in the pipeline. Closing it stops all that it was given, last first. */
public final class Node implements Running {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);

  private final Settings settings;
  private final Kafka kafka;
  private final PayloadStore store;
  private final JournalClient journal;
  private final Deque<Running> parts = new ArrayDeque<>();
  private final List<Worker> workers = new ArrayList<>();

  /** Connects to Kafka, creates the topics that are missing and checks the others. */
  public Node(Settings settings, Kafka kafka) {
    this.settings = settings;
    this.kafka = kafka;
    store = settings.openStore();
    TopicCheck.ensure(kafka, settings.partitions());
    journal = keep(new JournalClient(kafka, settings.partitions()));
  }

  public Settings settings() {
    return settings;
  }

  public Kafka kafka() {
    return kafka;
  }

  public PayloadStore store() {
    return store;
  }

  public JournalClient journal() {
    return journal;
  }

  public synchronized <T extends Running> T keep(T part) {
    parts.push(part);
    return part;
  }

  /** Starts taking a stage's work. */
  public synchronized void work(Stage stage, StageHandler handler) {
    workers.add(
        keep(
            new Worker(stage, handler, settings.threads(stage), settings.lease(), kafka, journal)));
  }

  @Override
  public synchronized void close() {
    Instant deadline = Instant.now().plus(settings.drain());
    workers.forEach(Worker::stopClaiming);
    LOG.info("Taking no more work");
    workers.forEach(worker -> worker.awaitIdle(deadline));
    workers.clear();
    while (!parts.isEmpty()) {
      parts.pop().close();
    }
  }
}
