package io.sealift.core.journal;

import io.sealift.core.chunk.ChunkId;
import io.sealift.core.journal.JournalRecord.ChunkRecord;
import io.sealift.core.journal.JournalRecord.TaskRecord;
import io.sealift.core.run.RunState;
import io.sealift.core.work.Command;
import io.sealift.core.work.Outcome;
import io.sealift.core.work.Reply;
import io.sealift.core.work.TaskCommand;
import io.sealift.core.work.TaskRef;
import java.time.Instant;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A pure function from a state, a command and the time to the effects of that command. */
public final class Journal {
  static final int PAGE = 200;

  private final JournalSettings settings;

  public Journal(JournalSettings settings) {
    this.settings = settings;
  }

  /** Only reads {@code state}; {@code random} names runs and attempts. */
  public Effects apply(JournalState state, Command command, Instant now, RandomGenerator random) {
    Step step = new Step(settings, state, now, random);
    if (command instanceof Command.Submit submit) {
      return step.finish(Submissions.submit(step, submit));
    }
    if (command instanceof Command.Begin begin) {
      return step.finish(Submissions.begin(step, begin));
    }
    if (command instanceof Command.Cancel cancel) {
      return step.finish(
          Interventions.on(step, cancel.run(), run -> Interventions.cancel(run, cancel.by())));
    }
    if (command instanceof Command.CancelSeries cancel) {
      return step.finish(Interventions.cancelSeries(step, cancel));
    }
    if (command instanceof Command.Reconcile reconcile) {
      return step.finish(
          Interventions.on(
              step, reconcile.run(), run -> Interventions.reconcile(run, reconcile.by())));
    }
    Reply reply = answer(step, command);
    return step.finish(() -> reply);
  }

  /** Whether a {@link Command.Tick} could change anything. */
  public boolean awaitsTime(JournalState state, Instant now) {
    return Timers.arePending(state, now);
  }

  private static Reply answer(Step step, Command command) {
    if (command instanceof TaskCommand held && Errands.isErrand(held.task())) {
      return Errands.advance(step, held);
    }
    if (command instanceof Command.Claim claim) {
      return claim(step, claim.task(), claim.token());
    }
    if (command instanceof Command.Renew renew) {
      return renew(step, renew.task(), renew.token());
    }
    if (command instanceof Command.Report report) {
      return report(step, report);
    }
    if (command instanceof Command.ListChunks list) {
      return list(step, list.first());
    }
    if (command instanceof Command.Errand errand) {
      return Errands.request(step, errand);
    }
    if (command instanceof Command.FindLive find) {
      return new Reply.Live(
          find.runs().stream()
              .filter(run -> step.findRun(run).filter(Run::isBusy).isPresent())
              .toList());
    }
    if (command instanceof Command.Fire fire) {
      Schedules.fire(step, fire.manifest());
    } else {
      Timers.tick(step);
    }
    return new Reply.Accepted(false);
  }

  private static Reply claim(Step step, TaskRef ref, String token) {
    TaskRecord task = step.find(Keys.openTask(ref), TaskRecord.class).orElse(null);
    if (task == null || task.token() != null || !task.ref().equals(ref)) {
      return repeatedOrStale(step, ref, token);
    }
    Tasks.lease(step, new TaskRecord(ref.next(), task.job(), token, task.due()));
    step.announce(task.job().kind().stage, ref, Optional.empty());
    Run run = step.run(ref.run());
    if (task.job().kind() == Job.Kind.PUBLISH) {
      run.become(RunState.PUBLISHING);
    } else if (task.job().isForOneChunk()) {
      Chunks.began(run, task.job().ordinal());
    }
    run.noteTaskChange();
    return accepted(run);
  }

  private static Reply renew(Step step, TaskRef ref, String token) {
    TaskRecord task = step.find(Keys.openTask(ref), TaskRecord.class).orElse(null);
    if (task == null || !token.equals(task.token())) {
      return new Reply.Stale();
    }
    Tasks.lease(step, task);
    return accepted(step.run(ref.run()));
  }

  private static Reply report(Step step, Command.Report report) {
    TaskRef ref = report.task();
    TaskRecord task = step.find(Keys.openTask(ref), TaskRecord.class).orElse(null);
    if (task == null || !report.token().equals(task.token()) || !task.ref().equals(ref)) {
      return repeatedOrStale(step, ref, report.token());
    }
    Run run = step.run(ref.run());
    TaskRecord advanced = new TaskRecord(ref.next(), task.job(), task.token(), task.due());
    Outcome outcome = report.outcome();
    if (outcome instanceof Outcome.Admitted || outcome instanceof Outcome.Drafted) {
      Tasks.lease(step, advanced);
    } else {
      Tasks.close(run, advanced);
    }
    Outcomes.record(run, task.job(), outcome);
    return accepted(run);
  }

  /** Only the holder of the token raises a task's version, so one step back is its last command. */
  private static Reply repeatedOrStale(Step step, TaskRef ref, String token) {
    boolean repeated =
        step.find(Keys.openTask(ref), TaskRecord.class)
            .or(() -> step.find(Keys.closedTask(ref), TaskRecord.class))
            .filter(task -> token.equals(task.token()) && task.ref().equals(ref.next()))
            .isPresent();
    return repeated ? accepted(step.run(ref.run())) : new Reply.Stale();
  }

  private static Reply accepted(Run run) {
    return new Reply.Accepted(run.flow.hasRoom(run.limits()));
  }

  private static Reply list(Step step, ChunkId first) {
    return new Reply.Chunks(
        IntStream.range(first.ordinal(), first.ordinal() + PAGE)
            .mapToObj(
                ordinal ->
                    step.find(
                        Keys.chunk(new ChunkId(first.run(), first.extraction(), ordinal)),
                        ChunkRecord.class))
            .takeWhile(Optional::isPresent)
            .flatMap(Optional::stream)
            .map(Chunks::summary)
            .toList());
  }
}
