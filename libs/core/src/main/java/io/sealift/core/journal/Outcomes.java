package io.sealift.core.journal;

import io.sealift.core.contract.Inspection;
import io.sealift.core.receipt.Receipt;
import io.sealift.core.work.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides what follows from a task's outcome. */
final class Outcomes {
  private Outcomes() {}

  static void record(Run run, Job job, Outcome outcome) {
    if (outcome instanceof Outcome.Failed failed) {
      Setbacks.record(run, job, failed.failures());
      return;
    }
    if (run.stopping == null
        && !run.state().hasEnded()
        && !job.settles()
        && run.flow.spool() != Flow.Spool.DRAINING) {
      run.failures = List.of();
    }
    switch (job.kind()) {
      case INSPECT -> inspected(run, ((Outcome.Inspected) outcome).inspection());
      case EXTRACT -> Chunks.extracted(run, outcome);
      case SEAL -> Chunks.sealed(run, job.ordinal(), ((Outcome.Sealed) outcome).chunk());
      case IMPORT -> Chunks.verified(run, job.ordinal(), ((Outcome.Verified) outcome).chunk());
      case PUBLISH -> Endings.confirm(run, ((Outcome.Published) outcome).receipt());
      case SETTLE_IMPORT, SETTLE_PUBLICATION ->
          settled(run, job, ((Outcome.Settled) outcome).receipt());
      case WRITE_EVIDENCE -> Endings.evidenceWritten(run);
      case CLEAN_UP -> Endings.cleanedUp(run);
    }
  }

  private static void inspected(Run run, Inspection inspection) {
    Receipt receipt = inspection.receipt();
    if (receipt != null) {
      Endings.repeat(run, receipt);
      return;
    }
    run.plan(inspection, null);
    run.retry = Retry.FRESH;
    Tasks.open(run, Job.of(Job.Kind.EXTRACT));
  }

  private static void settled(Run run, Job job, @Nullable Receipt receipt) {
    if (receipt != null) {
      Endings.confirm(run, receipt);
    } else if (run.stopping != null) {
      Endings.proceed(run);
    } else if (job.kind() == Job.Kind.SETTLE_IMPORT) {
      Chunks.startImport(run, job.ordinal());
      Chunks.advance(run);
    } else {
      Chunks.completeStage(run);
    }
  }
}
