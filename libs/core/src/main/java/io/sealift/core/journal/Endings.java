package io.sealift.core.journal;

import static java.util.Objects.requireNonNull;

import io.sealift.core.failure.Failure;
import io.sealift.core.journal.JournalRecord.TaskRecord;
import io.sealift.core.manifest.Manifest;
import io.sealift.core.receipt.Receipt;
import io.sealift.core.run.Delivery;
import io.sealift.core.run.Origin;
import io.sealift.core.run.RunState;
import io.sealift.core.work.Stage;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The ways out of a run: forward from a receipt, or back once every writer is settled. */
final class Endings {
  private Endings() {}

  static void fail(Run run, Failure failure) {
    stop(run, Stop.FAIL, List.of(failure));
  }

  /** Takes back all work but control work. A writer that was claimed must be settled. */
  static void stop(Run run, Stop stop, List<Failure> failures) {
    run.stopping = stop;
    run.failures = failures;
    for (TaskRecord task : run.openTasks()) {
      if (task.job().kind().stage != Stage.CONTROL) {
        Tasks.close(run, task);
        if (task.job().writes() && task.token() != null) {
          Tasks.open(run, task.job().settlement());
        }
      }
    }
    proceed(run);
  }

  /** Carries a stop on, unless control work is still open. */
  static void proceed(Run run) {
    if (!run.openTasks().isEmpty()) {
      return;
    }
    boolean staged = run.state() != RunState.QUEUED;
    if (staged) {
      Tasks.open(run, Job.of(Job.Kind.CLEAN_UP));
    }
    if (run.stopping != Stop.EXTRACT_AGAIN) {
      endStopped(run);
      if (!staged) {
        Timers.expire(run);
      }
    }
  }

  /** The key had published before this run began. */
  static void repeat(Run run, Receipt receipt) {
    if (accept(run, receipt)) {
      Schedules.published(run);
      end(run, RunState.SUCCEEDED);
      Timers.expire(run);
    }
  }

  /** A receipt outranks any stop that was under way. */
  static void confirm(Run run, Receipt receipt) {
    if (accept(run, receipt)) {
      run.become(RunState.RECEIPT_CONFIRMED);
      Tasks.open(run, Job.of(Job.Kind.WRITE_EVIDENCE));
    }
  }

  private static boolean accept(Run run, Receipt receipt) {
    if (!receipt.run().equals(run.id)
        && !Objects.equals(receipt.window(), run.request().window())) {
      fail(run, Submissions.keyConflict(receipt.window()));
      return false;
    }
    run.receipt = receipt;
    run.stopping = null;
    run.failures = List.of();
    return true;
  }

  static void evidenceWritten(Run run) {
    Turns.checkpoint(run);
    Schedules.published(run);
    if (run.plan().origin().kind() != Origin.Kind.BACKFILL) {
      tellDelivery(run);
    }
    run.become(RunState.CHECKPOINTED);
    Tasks.open(run, Job.of(Job.Kind.CLEAN_UP));
  }

  private static void tellDelivery(Run run) {
    Receipt receipt = requireNonNull(run.receipt);
    Manifest.TargetOptions target = run.request().manifest().target();
    Instant at = requireNonNull(run.timings().published());
    run.step.tell(
        Delivery.name(receipt.transfer()),
        Optional.of(
            new Delivery(
                at.toEpochMilli(),
                receipt.transfer(),
                target.connection(),
                target.table(),
                run.id,
                at,
                receipt.digest().rows(),
                receipt.window())));
  }

  static void cleanedUp(Run run) {
    if (run.stopping == Stop.EXTRACT_AGAIN) {
      run.stopping = null;
      run.extraction++;
      run.flow = Flow.NONE;
      run.become(RunState.QUEUED);
      Tasks.open(run, Job.of(Job.Kind.EXTRACT), run.retry.delay());
      return;
    }
    if (run.receipt != null) {
      end(run, RunState.SUCCEEDED);
    } else if (!run.state().hasEnded()) {
      // The run was cancelled while it cleaned up for another extraction.
      endStopped(run);
    }
    Timers.expire(run);
  }

  private static void endStopped(Run run) {
    end(run, run.stopping == Stop.CANCEL ? RunState.CANCELLED : RunState.FAILED);
  }

  private static void end(Run run, RunState state) {
    run.stopping = null;
    run.become(state);
    Manifest manifest = run.request().manifest();
    Turns.leave(run);
    // What follows this run queues before the turn is given, so that no backfill slips in.
    Optional.ofNullable(run.series)
        .flatMap(series -> Series.find(run.step, series))
        .ifPresent(series -> series.runEnded(run));
    Schedules.ended(run.step, manifest, run.id);
    Turns.give(run.step, manifest);
  }
}
