package io.sealift.core.journal;

import io.sealift.core.journal.JournalRecord.ConnectionRecord;
import io.sealift.core.journal.JournalRecord.QueueRecord;
import io.sealift.core.journal.JournalRecord.TargetRecord;
import io.sealift.core.manifest.Manifest;
import io.sealift.core.run.Origin;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides which runs may work: one for each target, and a limited number for each connection.
 *
 * <p>A run waits in its target's queue. While the target is free, the head of that queue also
 * stands in the connection's. So a turn costs the same however many runs wait.
 */
final class Turns {
  /** Added to the place of a backfill's step, so that it sorts behind every other run. */
  private static final long BEHIND = 1L << 62;

  private static final TargetRecord NEW_TARGET = new TargetRecord(null, null, null);

  private Turns() {}

  /** Queues a new run, and returns its place. It starts at the next {@link #give}. */
  static long queue(Step step, Manifest manifest, String run, Origin origin) {
    ConnectionRecord connection = connection(step, manifest);
    long place = connection.arrivals() + (origin.kind() == Origin.Kind.BACKFILL ? BEHIND : 0);
    step.put(
        Keys.connection(manifest),
        new ConnectionRecord(connection.running(), connection.arrivals() + 1));
    step.put(Keys.queued(manifest, place), new QueueRecord(run, place));
    nominate(step, manifest, target(step, manifest).holder());
    return place;
  }

  /** Takes an ended run out of the queue, or frees what it held. */
  static void leave(Run run) {
    Step step = run.step;
    Manifest manifest = run.request().manifest();
    String holder = target(step, manifest).holder();
    if (run.id.equals(holder)) {
      count(step, manifest, -1);
      nominate(step, manifest, null);
    } else {
      step.delete(Keys.queued(manifest, run.place()));
      nominate(step, manifest, holder);
    }
  }

  /** Starts waiting runs, for as long as this manifest's connection has room. */
  static void give(Step step, Manifest any) {
    int most = step.settings.maxRuns().applyAsInt(any.target().connection());
    while (connection(step, any).running() < most) {
      Optional<QueueRecord> next = first(step, Keys.nominees(any));
      if (next.isEmpty()) {
        return;
      }
      Run run = step.run(next.get().run());
      Manifest manifest = run.request().manifest();
      step.delete(Keys.queued(manifest, run.place()));
      nominate(step, manifest, run.id);
      count(step, manifest, 1);
      Tasks.open(run, Job.of(Job.Kind.INSPECT));
    }
  }

  static void checkpoint(Run run) {
    Manifest manifest = run.request().manifest();
    TargetRecord target = target(run.step, manifest);
    run.step.put(
        Keys.target(manifest), new TargetRecord(target.holder(), target.nominee(), run.receipt));
  }

  /**
   * Sets the target's holder and, if there is none, puts its next run in the connection's queue.
   */
  private static void nominate(Step step, Manifest manifest, @Nullable String holder) {
    TargetRecord target = target(step, manifest);
    if (target.nominee() != null) {
      step.delete(target.nominee());
    }
    Optional<QueueRecord> head =
        holder == null ? first(step, Keys.queue(manifest)) : Optional.empty();
    head.ifPresent(next -> step.put(Keys.nominee(manifest, next.place()), next));
    String nominee = head.map(next -> Keys.nominee(manifest, next.place())).orElse(null);
    step.put(Keys.target(manifest), new TargetRecord(holder, nominee, target.checkpoint()));
  }

  private static void count(Step step, Manifest manifest, int change) {
    ConnectionRecord connection = connection(step, manifest);
    step.put(
        Keys.connection(manifest),
        new ConnectionRecord(connection.running() + change, connection.arrivals()));
  }

  private static Optional<QueueRecord> first(Step step, String queue) {
    return step.scan(queue, 1, QueueRecord.class).values().stream().findFirst();
  }

  private static TargetRecord target(Step step, Manifest manifest) {
    return step.find(Keys.target(manifest), TargetRecord.class).orElse(NEW_TARGET);
  }

  private static ConnectionRecord connection(Step step, Manifest manifest) {
    return step.find(Keys.connection(manifest), ConnectionRecord.class)
        .orElse(new ConnectionRecord(0, 0));
  }
}
