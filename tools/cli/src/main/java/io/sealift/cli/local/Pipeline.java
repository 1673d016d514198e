package io.sealift.cli.local;

import io.sealift.core.chunk.StoreLayout;
import io.sealift.extractor.ExtractorService;
import io.sealift.importer.ImporterService;
import io.sealift.journal.JournalHost;
import io.sealift.publisher.PublisherService;
import io.sealift.sandbox.KafkaBroker;
import io.sealift.sealer.SealerService;
import io.sealift.worker.kafka.RunBoard;
import io.sealift.worker.node.Node;
import io.sealift.worker.node.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The five services and their broker, with all their state in one directory. */
public final class Pipeline implements AutoCloseable {
  private final KafkaBroker broker;
  private final Node node;
  private final RunBoard board;

  public Pipeline(Path directory, Settings given) {
    Settings defaults =
        given.withDefaults(
            Map.of(
                "installation", installation(directory),
                "store.directory", directory.resolve("store").toString(),
                // The workers die only with the journal, so a short lease just speeds up a restart.
                "lease-seconds", "10",
                "patience-seconds", "180"));
    broker = KafkaBroker.start(directory.resolve("kafka"));
    try {
      node =
          new Node(
              defaults.with(
                  Map.of(
                      "kafka.bootstrap-servers", broker.bootstrapServers(),
                      "kafka.partitions", "1",
                      "journal.state-directory", directory.resolve("journal").toString(),
                      "journal.replica", "local")));
    } catch (RuntimeException e) {
      broker.close();
      throw e;
    }
    try {
      node.keep(new JournalHost(node));
      board = node.keep(new RunBoard(node.kafka()));
      Stream.of(new PublisherService(), new ExtractorService(), new SealerService(), new ImporterService()).forEach(service -> service.start(node));
    } catch (RuntimeException e) {
      node.close();
      broker.close();
      throw e;
    }
  }

  /** Each home is an installation of its own, so two never claim each other's tables. */
  private static String installation(Path directory) {
    Path file = directory.resolve("installation");
    try {
      if (!Files.exists(file)) {
        String id = HexFormat.of().toHexDigits(new SecureRandom().nextLong());
        Files.move(Files.writeString(directory.resolve("installation.new"), id, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.SYNC), file, StandardCopyOption.ATOMIC_MOVE);
      }
      return Files.readString(file);
    } catch (IOException e) {
      throw Home.unusable(directory, e);
    }
  }

  public Node node() {
    return node;
  }

  public RunBoard board() {
    return board;
  }

  /** Where a run's evidence is, if this installation has it. */
  public Optional<Path> evidence(String run) {
    Settings settings = node.settings();
    return Optional.of(settings.storeDirectory().resolve(new StoreLayout(settings.installation()).evidence(run))).filter(Files::exists);
  }

  @Override
  public void close() {
    node.close();
    broker.close();
  }
}
