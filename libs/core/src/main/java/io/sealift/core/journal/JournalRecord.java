package io.sealift.core.journal;

import io.sealift.core.chunk.Draft;
import io.sealift.core.chunk.SealedChunk;
import io.sealift.core.chunk.VerifiedChunk;
import io.sealift.core.contract.Contract;
import io.sealift.core.contract.Inspection;
import io.sealift.core.failure.Failure;
import io.sealift.core.receipt.Receipt;
import io.sealift.core.run.RunRequest;
import io.sealift.core.run.RunState;
import io.sealift.core.run.Timings;
import io.sealift.core.work.Outcome;
import io.sealift.core.work.TaskRef;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One whole value in the journal's store. */
public sealed interface JournalRecord {
  /** When time last acted on this partition. */
  record ClockRecord(Instant lastTick) implements JournalRecord {}

  /**
   * One target table.
   *
   * @param holder the only run that may work on it
   * @param arrivals how many runs have queued for it
   * @param checkpoint the latest receipt whose evidence is durable
   */
  record TargetRecord(
      long version, @Nullable String holder, long arrivals, @Nullable Receipt checkpoint)
      implements JournalRecord {}

  /** A run's place in its target's queue. */
  record QueueRecord(String run) implements JournalRecord {}

  /** The latest run of a transfer and key. */
  record KeyRecord(String run) implements JournalRecord {}

  /** The run that answered a request, and so answers every copy of that command. */
  record SubmissionRecord(String run) implements JournalRecord {}

  /** The large parts of a run, apart so that a chunk's steps need not write them again. */
  record PlanRecord(
      RunRequest request, @Nullable Inspection inspection, @Nullable Contract contract)
      implements JournalRecord {}

  /**
   * One run.
   *
   * @param arrival its place in the target's queue
   * @param tasks how many it has opened
   * @param retry of the step that the run as a whole is at
   * @param stopping what follows once every writer is settled; null while the run goes forward
   */
  record RunRecord(
      String id,
      long version,
      RunState state,
      long arrival,
      int extraction,
      int tasks,
      Flow flow,
      Retry retry,
      @Nullable Stop stopping,
      List<Failure> failures,
      @Nullable Receipt receipt,
      Timings timings)
      implements JournalRecord {}

  /**
   * One chunk. It is sealed once {@code sealed} is set, and verified once {@code verified} is.
   *
   * @param attempts the ids of its import attempts
   */
  record ChunkRecord(
      long version,
      Draft draft,
      @Nullable SealedChunk sealed,
      List<String> attempts,
      @Nullable VerifiedChunk verified,
      Retry retry)
      implements JournalRecord {}

  /**
   * One piece of work. A task is claimed at most once; another try is another task.
   *
   * @param token of the claim; null while the task is on offer
   * @param due when to offer the task again or, once it is claimed, when its lease ends
   */
  record TaskRecord(TaskRef ref, Job job, @Nullable String token, Instant due)
      implements JournalRecord {}

  /** An errand; {@code token} and {@code due} are as in a task. */
  record ErrandRecord(@Nullable String token, Instant due, @Nullable Outcome outcome)
      implements JournalRecord {}

  /** When to forget something that is finished. */
  record ExpiryRecord(String id, Instant due, Part part) implements JournalRecord {
    public enum Part {
      DETAILS,
      RUN,
      ERRAND,
      SUBMISSION
    }
  }
}
