package io.sealift.core.journal;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.journal.JournalRecord.ClockRecord;
import io.sealift.core.journal.JournalRecord.ExpiryRecord;
import io.sealift.core.journal.JournalRecord.KeyRecord;
import io.sealift.core.journal.JournalRecord.TaskRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** What time alone causes: offers made again, leases ended, finished runs forgotten. */
final class Timers {
  /** A longer gap between ticks means that the journal was away, and nobody could renew. */
  static final Duration OUTAGE = Duration.ofSeconds(5);

  /**
   * How long a finished run's chunks and tasks stay, for commands that are still being repeated.
   */
  static final Duration DETAILS = Duration.ofMinutes(10);

  private static final int EXPIRIES_PER_TICK = 8;

  private Timers() {}

  static boolean arePending(JournalState state, Instant now) {
    return !state.keys(Keys.OPEN_TASKS, 1).isEmpty()
        || state.keys(Keys.EXPIRIES, 1).stream().anyMatch(key -> Keys.isDue(key, now));
  }

  static void tick(Step step) {
    boolean wasAway =
        step.find(Keys.CLOCK, ClockRecord.class)
            .map(clock -> Duration.between(clock.lastTick(), step.now).abs().compareTo(OUTAGE) > 0)
            .orElse(true);
    step.put(Keys.CLOCK, new ClockRecord(step.now));
    for (String key : step.keys(Keys.OPEN_TASKS, Integer.MAX_VALUE)) {
      // The task may be gone, because ending one lease can close the run's other tasks.
      step.isolated(
          key, own -> own.find(key, TaskRecord.class).ifPresent(task -> act(own, task, wasAway)));
    }
    for (String key : step.keys(Keys.EXPIRIES, EXPIRIES_PER_TICK)) {
      if (Keys.isDue(key, step.now)) {
        step.isolated(key, own -> forget(own, key));
      }
    }
  }

  /** Whether a time is further off than any wait, because the clock has since gone back. */
  static boolean isMisdated(Step step, Instant due) {
    return due.isAfter(step.now.plus(step.settings.lease()).plus(Retry.LONGEST_DELAY));
  }

  private static void act(Step step, TaskRecord task, boolean wasAway) {
    boolean afresh = wasAway || isMisdated(step, task.due());
    if (!afresh && task.due().isAfter(step.now)) {
      return;
    }
    Run run = step.run(task.ref().run());
    if (task.token() == null) {
      Tasks.offer(run, task);
    } else if (afresh) {
      Tasks.lease(step, task);
    } else {
      Tasks.close(run, task);
      String stage = task.job().kind().stage.name().toLowerCase(Locale.ROOT);
      Setbacks.record(
          run,
          task.job(),
          List.of(
              Failure.retryable(
                  ErrorCode.WORKER_LOST,
                  "A worker of the "
                      + stage
                      + " stage stopped answering. Look at its log and its memory limit.")));
    }
  }

  /** Schedules the forgetting of a run that has no work left. */
  static void expire(Run run) {
    schedule(
        run.step, new ExpiryRecord(run.id, run.step.now.plus(DETAILS), ExpiryRecord.Part.DETAILS));
  }

  static void schedule(Step step, ExpiryRecord expiry) {
    step.put(Keys.expiry(expiry.due(), expiry.id()), expiry);
  }

  private static void forget(Step step, String key) {
    ExpiryRecord expiry = step.get(key, ExpiryRecord.class);
    String id = expiry.id();
    step.delete(key);
    switch (expiry.part()) {
      case ERRAND -> step.delete(Keys.errand(id));
      case SUBMISSION -> step.delete(Keys.submission(id));
      case SERIES -> Series.find(step, id).ifPresent(Series::forgetIfOld);
      case PAUSE -> Series.find(step, id).ifPresent(Series::resume);
      case RUN -> forgetRun(step, id);
      case DETAILS ->
          schedule(
              step,
              deletePage(step, Keys.closedTasks(id)) && deletePage(step, Keys.chunks(id))
                  ? new ExpiryRecord(
                      id, step.now.plus(step.settings.retention()), ExpiryRecord.Part.RUN)
                  : expiry);
    }
  }

  private static void forgetRun(Step step, String run) {
    String key = Keys.key(step.run(run).request());
    if (step.find(key, KeyRecord.class).filter(record -> record.run().equals(run)).isPresent()) {
      step.delete(key);
    }
    step.forget(run);
  }

  /** Returns whether nothing is left under the prefix. */
  private static boolean deletePage(Step step, String prefix) {
    List<String> keys = step.keys(prefix, Journal.PAGE);
    keys.forEach(step::delete);
    return keys.size() < Journal.PAGE;
  }
}
