package io.sealift.core.journal;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.journal.JournalRecord.ExpiryRecord;
import io.sealift.core.journal.JournalRecord.KeyRecord;
import io.sealift.core.journal.JournalRecord.PlanRecord;
import io.sealift.core.journal.JournalRecord.QueueRecord;
import io.sealift.core.journal.JournalRecord.RunRecord;
import io.sealift.core.journal.JournalRecord.SubmissionRecord;
import io.sealift.core.journal.JournalRecord.TargetRecord;
import io.sealift.core.manifest.Manifest;
import io.sealift.core.manifest.Window;
import io.sealift.core.run.RunRequest;
import io.sealift.core.run.RunState;
import io.sealift.core.run.Timings;
import io.sealift.core.work.Command;
import io.sealift.core.work.Reply;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns requests into runs, and gives each target to one run at a time, in order of arrival. */
final class Submissions {
  private Submissions() {}

  static Supplier<Reply> submit(Step step, Command.Submit submit) {
    RunRequest request = submit.request();
    String id = Keys.submissionId(submit);
    Run run =
        step.find(Keys.submission(id), SubmissionRecord.class)
            .filter(first -> step.find(Keys.run(first.run()), RunRecord.class).isPresent())
            .map(first -> step.run(first.run()))
            .orElseGet(() -> answerAnew(step, id, submit));
    Window window = run.request().window();
    if (!Objects.equals(window, request.window())) {
      return () -> new Reply.Refused(keyConflict(window));
    }
    return () -> new Reply.Status(run.status());
  }

  static Failure keyConflict(@Nullable Window earlier) {
    return Failure.of(
        ErrorCode.KEY_CONFLICT,
        "This key was used for "
            + (earlier == null ? "a full refresh" : "the window " + earlier)
            + ". Use another key for another window.");
  }

  /** Remembers the answer, lest a late copy of a request that joined a run starts another. */
  private static Run answerAnew(Step step, String id, Command.Submit submit) {
    Run run =
        step.find(Keys.key(submit.request()), KeyRecord.class)
            .map(key -> step.run(key.run()))
            .filter(latest -> isJoined(latest, submit))
            .orElseGet(() -> start(step, submit.request()));
    step.put(Keys.submission(id), new SubmissionRecord(run.id));
    Timers.schedule(
        step,
        new ExpiryRecord(
            id, step.now.plus(step.settings.retention()), ExpiryRecord.Part.SUBMISSION));
    return run;
  }

  private static boolean isJoined(Run run, Command.Submit submit) {
    return !run.state().hasEnded() || (run.state() == RunState.SUCCEEDED && !submit.recheck());
  }

  private static Run start(Step step, RunRequest request) {
    Manifest manifest = request.manifest();
    TargetRecord target =
        step.find(Keys.target(manifest), TargetRecord.class)
            .orElse(new TargetRecord(0, null, 0, null));
    String id = step.randomId();
    Timings timings = new Timings(step.now, null, null, null, null);
    step.put(Keys.key(request), new KeyRecord(id));
    step.put(Keys.plan(id), new PlanRecord(request, null, null));
    step.put(
        Keys.run(id),
        new RunRecord(
            id,
            0,
            RunState.QUEUED,
            target.arrivals(),
            1,
            0,
            Flow.NONE,
            Retry.FRESH,
            null,
            List.of(),
            null,
            timings));
    step.put(Keys.queued(manifest, target.arrivals()), new QueueRecord(id));
    step.put(
        Keys.target(manifest),
        new TargetRecord(
            target.version() + 1, target.holder(), target.arrivals() + 1, target.checkpoint()));
    if (target.holder() == null) {
      handOver(step, manifest);
    }
    return step.run(id);
  }

  /** Takes an ended run out of the queue, or passes on the target that it held. */
  static void release(Run run) {
    Manifest manifest = run.request().manifest();
    if (run.id.equals(run.step.get(Keys.target(manifest), TargetRecord.class).holder())) {
      handOver(run.step, manifest);
    } else {
      run.step.delete(Keys.queued(manifest, run.arrival()));
    }
  }

  static void checkpoint(Run run) {
    String key = Keys.target(run.request().manifest());
    TargetRecord target = run.step.get(key, TargetRecord.class);
    run.step.put(
        key,
        new TargetRecord(target.version() + 1, target.holder(), target.arrivals(), run.receipt));
  }

  private static void handOver(Step step, Manifest manifest) {
    String holder = null;
    for (Map.Entry<String, QueueRecord> first :
        step.scan(Keys.queue(manifest), 1, QueueRecord.class).entrySet()) {
      step.delete(first.getKey());
      holder = first.getValue().run();
      Tasks.open(step.run(holder), Job.of(Job.Kind.INSPECT));
    }
    TargetRecord target = step.get(Keys.target(manifest), TargetRecord.class);
    step.put(
        Keys.target(manifest),
        new TargetRecord(target.version() + 1, holder, target.arrivals(), target.checkpoint()));
  }
}
