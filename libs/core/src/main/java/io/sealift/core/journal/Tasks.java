package io.sealift.core.journal;

import static java.util.Objects.requireNonNull;

import io.sealift.core.chunk.Attempt;
import io.sealift.core.journal.JournalRecord.TaskRecord;
import io.sealift.core.work.Offer;
import io.sealift.core.work.TaskRef;
import io.sealift.core.work.Work;
import java.time.Duration;
import java.util.Optional;

/** Opens, offers and closes tasks. */
final class Tasks {
  /** A worker that starts after an offer waits at most this long to hear of it. */
  static final Duration OFFER_INTERVAL = Duration.ofSeconds(4);

  private Tasks() {}

  static void open(Run run, Job job) {
    open(run, job, Duration.ZERO);
  }

  static void open(Run run, Job job, Duration delay) {
    String connection = run.request().manifest().target().connection();
    TaskRef ref = new TaskRef(connection, run.id, run.extraction, run.tasks++, 0);
    TaskRecord task = new TaskRecord(ref, job, null, run.step.now.plus(delay));
    run.noteTaskChange();
    if (delay.isZero()) {
      offer(run, task);
    } else {
      run.step.put(Keys.openTask(ref), task);
    }
  }

  static void offer(Run run, TaskRecord task) {
    Step step = run.step;
    step.put(
        Keys.openTask(task.ref()),
        new TaskRecord(task.ref(), task.job(), null, step.now.plus(OFFER_INTERVAL)));
    step.announce(
        task.job().kind().stage,
        task.ref(),
        Optional.of(new Offer(task.ref(), work(run, task.job()))));
  }

  /** Gives a claimed task a whole lease from now. */
  static void lease(Step step, TaskRecord task) {
    step.put(
        Keys.openTask(task.ref()),
        new TaskRecord(task.ref(), task.job(), task.token(), step.now.plus(step.settings.lease())));
  }

  /** A closed task stays for a while, so that a repeated command gets its first answer. */
  static void close(Run run, TaskRecord task) {
    run.noteTaskChange();
    run.step.delete(Keys.openTask(task.ref()));
    if (task.token() == null) {
      run.step.announce(task.job().kind().stage, task.ref(), Optional.empty());
    } else {
      run.step.put(Keys.closedTask(task.ref()), task);
    }
  }

  private static Work work(Run run, Job job) {
    return switch (job.kind()) {
      case INSPECT -> new Work.Inspect(run.request());
      case EXTRACT -> new Work.Extract(run.request(), run.inspection());
      case SEAL -> new Work.Seal(run.contract(), run.chunk(job.ordinal()).draft());
      case IMPORT ->
          new Work.Import(
              attempt(run, job), run.contract(), requireNonNull(run.chunk(job.ordinal()).sealed()));
      case PUBLISH ->
          new Work.Publish(
              attempt(run, job),
              run.request(),
              run.contract(),
              run.inspection().sequence(),
              run.flow.progress().verified());
      case SETTLE_IMPORT, SETTLE_PUBLICATION -> new Work.Settle(attempt(run, job));
      case WRITE_EVIDENCE ->
          new Work.WriteEvidence(
              run.request(),
              run.plan().origin(),
              run.actions(),
              run.contract(),
              requireNonNull(run.receipt),
              run.timings(),
              run.inspection().serverVersion());
      case CLEAN_UP -> new Work.CleanUp();
    };
  }

  private static Attempt attempt(Run run, Job job) {
    return new Attempt(run.step.settings.installation(), run.id, requireNonNull(job.attempt()));
  }
}
