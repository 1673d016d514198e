package io.sealift.core.journal;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.journal.JournalRecord.RunRecord;
import io.sealift.core.journal.JournalRecord.TaskRecord;
import io.sealift.core.work.Reply;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What an operator can do to a run. */
final class Interventions {
  private Interventions() {}

  /** Applies {@code action} to a run, and answers with its status. */
  static Supplier<Reply> on(Step step, String id, Consumer<Run> action) {
    if (step.find(Keys.run(id), RunRecord.class).isEmpty()) {
      return () -> new Reply.Refused(Failure.of(ErrorCode.NOT_FOUND, "There is no such run."));
    }
    Run run = step.run(id);
    action.accept(run);
    return () -> new Reply.Status(run.status());
  }

  static void cancel(Run run) {
    if (run.receipt == null
        && !run.state().hasEnded()
        && run.stopping != Stop.FAIL
        && run.stopping != Stop.CANCEL) {
      Endings.stop(
          run, Stop.CANCEL, List.of(Failure.of(ErrorCode.CANCELLED, "The run was cancelled.")));
    }
  }

  /** Cuts short every pause before a next try. */
  static void reconcile(Run run) {
    for (TaskRecord task : run.openTasks()) {
      if (task.token() == null) {
        Tasks.offer(run, task);
      }
    }
  }
}
