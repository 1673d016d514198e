package io.sealift.worker.kafka;

import io.sealift.core.run.RunStatus;
import io.sealift.proto.Formats;
import io.sealift.worker.node.Running;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The latest status of every run that the journal remembers, whichever replica holds it. */
public final class RunBoard implements Running {
  private final Map<String, RunStatus> statuses = new ConcurrentHashMap<>();
  private final List<Consumer<RunStatus>> watchers = new CopyOnWriteArrayList<>();
  private final Subscription<RunStatus> subscription;

  public RunBoard(Kafka kafka) {
    subscription =
        new Subscription<>(
            kafka,
            kafka.topics().status(),
            Subscription.From.BEGINNING,
            Formats.STATUS,
            this::hear);
  }

  private void hear(String run, Optional<RunStatus> status) {
    if (status.isEmpty()) {
      statuses.remove(run);
      return;
    }
    note(status.get());
    watchers.forEach(watcher -> watcher.accept(status.get()));
  }

  /** Takes in a status from a reply, which can be ahead of the topic. */
  public void note(RunStatus status) {
    statuses.merge(
        status.run(), status, (known, heard) -> heard.version() > known.version() ? heard : known);
  }

  /** Tells {@code watcher} of every change from now on. */
  public Running watch(Consumer<RunStatus> watcher) {
    watchers.add(watcher);
    return () -> watchers.remove(watcher);
  }

  public Optional<RunStatus> find(String run) {
    return Optional.ofNullable(statuses.get(run));
  }

  public Stream<RunStatus> all() {
    return statuses.values().stream();
  }

  @Override
  public void close() {
    subscription.close();
  }
}
