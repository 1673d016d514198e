package io.sealift.core.journal;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.run.RunState;
import io.sealift.core.work.Stage;
import java.util.List;

/** Decides what follows when a task fails or its lease ends. The task is closed already. */
final class Setbacks {
  private Setbacks() {}

  static void record(Run run, Job job, List<Failure> failures) {
    Failure failure = failures.get(0);
    if (job.kind().stage == Stage.CONTROL) {
      // The reason for a stop matters more than the trouble in carrying it out.
      if (run.stopping == null && !run.state().hasEnded()) {
        run.failures = failures;
      }
      Job again = job.again();
      Tasks.open(run, again, Retry.backOff(again.setbacks()));
      return;
    }
    if (job.writes()) {
      // A failure says nothing of what the server committed, and neither does silence.
      Tasks.open(run, job.settlement());
    }
    Retry retry;
    if (job.kind() == Job.Kind.SEAL || job.kind() == Job.Kind.IMPORT) {
      retry = Chunks.setBack(run, job.ordinal(), failure);
    } else {
      retry = run.retry.after(failure, run.step.now, run.patienceWith(failure));
      boolean unreachable =
          failure.code() == ErrorCode.SOURCE_UNAVAILABLE
              || failure.code() == ErrorCode.TARGET_UNAVAILABLE;
      run.retry = retry;
      if (unreachable && run.patienceWith(failure).isZero()) {
        // Nothing is invested yet, so the requester hears at once.
        Endings.stop(run, Stop.FAIL, failures);
        return;
      }
    }
    if (retry.isExhausted()) {
      Endings.stop(run, Stop.FAIL, failures);
    } else if (job.kind() == Job.Kind.EXTRACT && run.state() == RunState.ADMITTED) {
      Endings.stop(run, Stop.EXTRACT_AGAIN, failures);
    } else {
      run.failures = failures;
      if (!job.writes()) {
        Tasks.open(run, job, retry.delay());
      }
    }
  }
}
