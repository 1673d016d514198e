package io.sealift.core.port;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tells work in progress to stop. Stopping is a courtesy: safety comes from the fences. */
public final class Cancellation {
  /** Ends an interest in cancellation. */
  public interface Registration extends AutoCloseable {
    @Override
    void close();
  }

  private final List<Runnable> actions = new CopyOnWriteArrayList<>();
  private volatile boolean cancelled;

  public void cancel() {
    cancelled = true;
    actions.forEach(Runnable::run);
  }

  public boolean isCancelled() {
    return cancelled;
  }

  /** Throws once cancelled. */
  public void check() {
    if (cancelled) {
      throw new SealiftException(
          Failure.retryable(ErrorCode.WORKER_LOST, "The worker was told to stop."));
    }
  }

  /** Has {@code action} interrupt a blocking call. It may run on any thread, and more than once. */
  public Registration onCancel(Runnable action) {
    actions.add(action);
    if (cancelled) {
      action.run();
    }
    return () -> actions.remove(action);
  }
}
