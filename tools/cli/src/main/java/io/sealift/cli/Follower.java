package io.sealift.cli;

import io.sealift.cli.local.Pipeline;
import io.sealift.cli.screen.ProgressView;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.run.RunStatus;
import io.sealift.journal.api.Operations;
import io.sealift.proto.json.ErrorDocument;
import io.sealift.proto.json.RunDocument;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Watches a run to its end, or for as long as it is worth waiting. */
public final class Follower {
  private static final Duration FRAME = Duration.ofMillis(50);

  /** How long a stall may last once the answer is known, or once the user has asked to stop. */
  private static final Duration COURTESY = Duration.ofSeconds(15);

  private final Operations operations;
  private final Context context;
  private final boolean ownsRun;
  private final BooleanSupplier anotherIsStalled;

  private Follower(
      Operations operations, Context context, boolean ownsRun, BooleanSupplier anotherIsStalled) {
    this.operations = operations;
    this.context = context;
    this.ownsRun = ownsRun;
    this.anotherIsStalled = anotherIsStalled;
  }

  /** For the command that started the run: it waits out an outage, and Ctrl-C cancels. */
  public static Follower owner(Operations operations, Context context) {
    return new Follower(operations, context, /* ownsRun= */ true, () -> false);
  }

  /** As {@link #owner}, and it also gives up when the run may be queued behind a stalled one. */
  public static Follower owner(Pipeline pipeline, Context context) {
    return new Follower(
        pipeline.runs(),
        context,
        /* ownsRun= */ true,
        () -> pipeline.unfinished().anyMatch(RunStatus::stalled));
  }

  /** For a command that came later: Ctrl-C only ends the watching. */
  public static Follower onlooker(Operations operations, Context context) {
    return new Follower(operations, context, /* ownsRun= */ false, () -> false);
  }

  /** Returns the last status, which is not final if the outcome could not be settled in time. */
  public RunDocument follow(RunDocument first) {
    RunDocument run = first;
    Instant troubledSince = Instant.now();
    boolean cancelled = false;
    boolean heard = false;
    try (ProgressView progress = new ProgressView(context.screen())) {
      while (run.busy() && Instant.now().isBefore(troubledSince.plus(patience(run, cancelled)))) {
        progress.show(run);
        LockSupport.parkNanos(FRAME.toNanos());
        boolean interrupted = !cancelled && context.interrupted().isDone();
        if (interrupted && !ownsRun) {
          break;
        }
        try {
          if (interrupted) {
            cancelled = true;
            troubledSince = Instant.now();
            context.screen().notice("Cancelling.");
          }
          if (cancelled && !heard) {
            operations.cancel(first.run());
            heard = true;
          }
          run = operations.show(first.run());
          if (!run.stalled()
              && !(run.timings().admitted() == null && anotherIsStalled.getAsBoolean())) {
            troubledSince = Instant.now();
          }
        } catch (SealiftException e) {
          // The run goes on without its server, so this says nothing of the outcome.
          progress.setback(ErrorDocument.of(e.failure()));
        }
      }
      progress.show(run);
    }
    return run;
  }

  private Duration patience(RunDocument run, boolean cancelled) {
    return ownsRun && !cancelled && ExitStatus.of(run) == ExitStatus.UNKNOWN
        ? Pipeline.defaults(context.settings()).patience()
        : COURTESY;
  }
}
