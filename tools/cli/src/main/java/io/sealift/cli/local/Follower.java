package io.sealift.cli.local;
import java.util.concurrent.locks.LockSupport;

import io.sealift.cli.Context;
import io.sealift.cli.ExitStatus;
import io.sealift.cli.screen.ProgressView;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.run.RunRequest;
import io.sealift.core.run.RunStatus;
import io.sealift.core.work.Command;
import io.sealift.core.work.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.stream.Stream;

/** Starts a run on the local pipeline, and watches it to its end. */
public final class Follower {
  private static final Duration FRAME = Duration.ofMillis(50);
  private static final Duration JOURNAL_TIMEOUT = Duration.ofMinutes(2);

  /** How long to go on for once the answer is known, or once the user has asked to stop. */
  private static final Duration COURTESY = Duration.ofSeconds(20);

  private final Pipeline pipeline;
  private final Context context;

  public Follower(Pipeline pipeline, Context context) {
    this.pipeline = pipeline;
    this.context = context;
  }

  /** Returns the last status, which is not final if the outcome could not be settled in time. */
  public RunStatus deliver(RunRequest request) {
    if (context.interrupted().isDone()) {
      throw new SealiftException(ErrorCode.CANCELLED, "Stopped while starting. No run was started.");
    }
    unfinished().forEach(earlier -> context.screen().notice("Resuming run " + earlier.run() + " of " + earlier.transfer() + "."));
    String connection = request.manifest().target().connection();
    // The same connection name may lead to another database than last time.
    RunStatus status = ask(connection, new Command.Submit(UUID.randomUUID().toString(), request, true));
    Instant troubledSince = Instant.now();
    Instant cancelledAt = null;
    try (ProgressView progress = new ProgressView(context.screen())) {
      while (status.busy()) {
        progress.show(status);
        if (cancelledAt != null) {
          LockSupport.parkNanos(FRAME.toNanos());
        } else if (context.isInterruptedWithin(FRAME)) {
          cancelledAt = Instant.now();
          context.screen().notice("Cancelling.");
          ask(connection, new Command.Cancel(status.run()));
        }
        status = pipeline.board().find(status.run()).orElse(status);
        if (!isTroubled(status)) {
          troubledSince = Instant.now();
        }
        Duration patience = ExitStatus.of(status) == ExitStatus.UNKNOWN ? pipeline.node().settings().patience() : COURTESY;
        if (isOver(troubledSince, patience) || (cancelledAt != null && isOver(cancelledAt, COURTESY))) {
          break;
        }
      }
      progress.show(status);
    }
    return status;
  }

  /** Waits for resumed runs, unless one of them is stuck. The next start takes up what is left. */
  public void finishEarlierRuns() {
    while (unfinished().findAny().isPresent() && unfinished().noneMatch(RunStatus::stalled)) {
      if (context.isInterruptedWithin(FRAME)) {
        return;
      }
    }
  }

  private boolean isTroubled(RunStatus status) {
    boolean mayWaitForAnother = status.timings().admitted() == null;
    return status.stalled() || (mayWaitForAnother && unfinished().anyMatch(RunStatus::stalled));
  }

  

  private Stream<RunStatus> unfinished() {
    return pipeline.board().all().filter(RunStatus::busy);
  }

  private RunStatus ask(String connection, Command command) {
    RunStatus status = ((Reply.Status) pipeline.node().journal().ask(connection, command, JOURNAL_TIMEOUT)).status();
    pipeline.board().note(status);
    return status;
  }

  

  private static boolean isOver(Instant start, Duration time) {
    return Instant.now().isAfter(start.plus(time));
  }
}
