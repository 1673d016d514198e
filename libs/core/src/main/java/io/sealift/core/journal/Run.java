package io.sealift.core.journal;

import static java.util.Objects.requireNonNull;

import io.sealift.core.chunk.ChunkId;
import io.sealift.core.contract.Contract;
import io.sealift.core.contract.Inspection;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.journal.JournalRecord.ChunkRecord;
import io.sealift.core.journal.JournalRecord.PlanRecord;
import io.sealift.core.journal.JournalRecord.RunRecord;
import io.sealift.core.journal.JournalRecord.TaskRecord;
import io.sealift.core.manifest.Limits;
import io.sealift.core.receipt.Receipt;
import io.sealift.core.run.RunRequest;
import io.sealift.core.run.RunState;
import io.sealift.core.run.RunStatus;
import io.sealift.core.run.Timings;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The working copy of a run's record during one step. */
final class Run {
  final Step step;
  final String id;
  int extraction;
  int tasks;
  Flow flow;
  Retry retry;
  @Nullable Stop stopping;
  List<Failure> failures;
  @Nullable Receipt receipt;

  private RunRecord saved;
  private RunState state;
  private Timings timings;
  private @Nullable PlanRecord plan;
  private boolean tasksChanged;

  Run(Step step, RunRecord record) {
    this.step = step;
    saved = record;
    id = record.id();
    state = record.state();
    extraction = record.extraction();
    tasks = record.tasks();
    flow = record.flow();
    retry = record.retry();
    stopping = record.stopping();
    failures = record.failures();
    receipt = record.receipt();
    timings = record.timings();
  }

  RunState state() {
    return state;
  }

  Timings timings() {
    return timings;
  }

  long arrival() {
    return saved.arrival();
  }

  void become(RunState next) {
    if (!state.canBecome(next)) {
      throw new IllegalStateException("Run " + id + " cannot go from " + state + " to " + next);
    }
    state = next;
    timings =
        new Timings(
            timings.requested(),
            first(timings.admitted(), next == RunState.ADMITTED),
            first(timings.staged(), next == RunState.STAGE_COMPLETE),
            first(timings.published(), next == RunState.RECEIPT_CONFIRMED),
            first(timings.ended(), next.hasEnded()));
  }

  private @Nullable Instant first(@Nullable Instant earlier, boolean reached) {
    return earlier == null && reached ? step.now : earlier;
  }

  PlanRecord plan() {
    if (plan == null) {
      plan = step.get(Keys.plan(id), PlanRecord.class);
    }
    return plan;
  }

  void plan(Inspection inspection, @Nullable Contract contract) {
    plan = new PlanRecord(request(), inspection, contract);
    step.put(Keys.plan(id), plan);
  }

  RunRequest request() {
    return plan().request();
  }

  /** Once rows have been read, a server that is down is worth the host's patience. */
  Duration patienceWith(Failure failure) {
    boolean invested = timings.admitted() != null && failure.code() != ErrorCode.TARGET_BUSY;
    return invested ? step.settings.patience() : request().patience();
  }

  Limits limits() {
    return request().manifest().limits();
  }

  Inspection inspection() {
    return requireNonNull(plan().inspection());
  }

  Contract contract() {
    return requireNonNull(plan().contract());
  }

  ChunkRecord chunk(int ordinal) {
    return step.get(Keys.chunk(new ChunkId(id, extraction, ordinal)), ChunkRecord.class);
  }

  /** No more than the run's two parallelism limits allow, however many chunks it has. */
  Collection<TaskRecord> openTasks() {
    return step.scan(Keys.openTasks(id), Integer.MAX_VALUE, TaskRecord.class).values();
  }

  /** The status depends on the open tasks, so it is sent again when one opens or closes. */
  void noteTaskChange() {
    tasksChanged = true;
  }

  boolean isBusy() {
    return !state.hasEnded() || !openTasks().isEmpty();
  }

  /** Whether a try at settling one of its writers has failed. */
  boolean isUnknown() {
    return openTasks().stream().anyMatch(task -> task.job().settles() && task.job().setbacks() > 0);
  }

  /** Writes the record if anything has changed, and says whether so. */
  boolean save() {
    if (!tasksChanged && saved.version() > 0 && record(saved.version()).equals(saved)) {
      return false;
    }
    tasksChanged = false;
    saved = record(saved.version() + 1);
    step.put(Keys.run(id), saved);
    return true;
  }

  private RunRecord record(long version) {
    return new RunRecord(
        id,
        version,
        state,
        saved.arrival(),
        extraction,
        tasks,
        flow,
        retry,
        stopping,
        failures,
        receipt,
        timings);
  }

  RunStatus status() {
    Contract contract = plan().contract();
    return new RunStatus(
        id,
        saved.version(),
        request().manifest().name(),
        request().key(),
        request().manifest().target().connection(),
        request().manifest().target().table(),
        request().window(),
        request().takeOver(),
        isUnknown() ? RunState.RETAINED_UNKNOWN : state,
        flow.progress(),
        timings,
        receipt,
        failures,
        contract == null ? List.of() : contract.notes(),
        isBusy(),
        openTasks().stream()
            .map(task -> task.job().lastSetback())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null));
  }
}
