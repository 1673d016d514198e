package io.sealift.core.journal;

import io.sealift.core.journal.JournalRecord.ErrandRecord;
import io.sealift.core.journal.JournalRecord.ExpiryRecord;
import io.sealift.core.work.Command;
import io.sealift.core.work.Offer;
import io.sealift.core.work.Outcome;
import io.sealift.core.work.Reply;
import io.sealift.core.work.Stage;
import io.sealift.core.work.TaskCommand;
import io.sealift.core.work.TaskRef;
import java.time.Duration;
import java.util.Optional;

/**
 * Control work that belongs to no run. Its requester repeats the request until there is an answer,
 * and each repetition offers the work again if no worker holds it. So it ends with its requester.
 */
final class Errands {
  private static final Duration LIFE = Duration.ofDays(1);

  /** No run has this extraction number, so it marks an errand's task. */
  private static final int NO_EXTRACTION = 0;

  private Errands() {}

  static boolean isErrand(TaskRef task) {
    return task.extraction() == NO_EXTRACTION;
  }

  static Reply request(Step step, Command.Errand errand) {
    ErrandRecord known = step.find(Keys.errand(errand.id()), ErrandRecord.class).orElse(null);
    if (known == null) {
      Timers.schedule(
          step, new ExpiryRecord(errand.id(), step.now.plus(LIFE), ExpiryRecord.Part.ERRAND));
    } else if (known.outcome() != null) {
      return new Reply.Finished(known.outcome());
    }
    if (known == null || !known.due().isAfter(step.now) || Timers.isMisdated(step, known.due())) {
      TaskRef ref = new TaskRef(errand.connection(), errand.id(), NO_EXTRACTION, 0, 0);
      step.put(
          Keys.errand(errand.id()),
          new ErrandRecord(null, step.now.plus(Tasks.OFFER_INTERVAL), null));
      step.announce(Stage.CONTROL, ref, Optional.of(new Offer(ref, errand.work())));
    }
    return new Reply.Accepted(false);
  }

  static Reply advance(Step step, TaskCommand command) {
    TaskRef ref = command.task();
    String token = command.token();
    boolean claiming = command instanceof Command.Claim;
    Outcome outcome = command instanceof Command.Report report ? report.outcome() : null;
    ErrandRecord errand = step.find(Keys.errand(ref.run()), ErrandRecord.class).orElse(null);
    if (errand == null || !(token.equals(errand.token()) || (claiming && errand.token() == null))) {
      return new Reply.Stale();
    }
    if (errand.outcome() == null) {
      step.put(
          Keys.errand(ref.run()),
          new ErrandRecord(token, step.now.plus(step.settings.lease()), outcome));
    }
    if (claiming) {
      step.announce(Stage.CONTROL, ref, Optional.empty());
    }
    return new Reply.Accepted(false);
  }
}
