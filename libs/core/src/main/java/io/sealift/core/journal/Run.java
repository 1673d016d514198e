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
import io.sealift.core.run.Action;
import io.sealift.core.run.RunRequest;
import io.sealift.core.run.RunState;
import io.sealift.core.run.RunStatus;
import io.sealift.core.run.StageWork;
import io.sealift.core.run.Timings;
import io.sealift.core.work.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The working copy of a run's record during one step. */
final class Run {
  private static final int ACTIONS_KEPT = 20;

  final Step step;
  final String id;
  int extraction;
  int tasks;
  Flow flow;
  Retry retry;
  @Nullable Stop stopping;
  List<Failure> failures;
  @Nullable Receipt receipt;
  @Nullable String series;

  private RunRecord saved;
  private RunState state;
  private List<Action> actions;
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
    series = record.series();
    actions = record.actions();
    timings = record.timings();
  }

  RunState state() {
    return state;
  }

  Timings timings() {
    return timings;
  }

  long place() {
    return saved.place();
  }

  /** Keeps the first actions and the latest. */
  void note(Action.Verb kind, String by) {
    actions =
        Stream.concat(
                actions.stream().limit(ACTIONS_KEPT - 1), Stream.of(new Action(kind, by, step.now)))
            .toList();
  }

  List<Action> actions() {
    return actions;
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
    plan = new PlanRecord(request(), plan().origin(), inspection, contract);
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

  /**
   * The status depends on the open tasks, so it is sent again when one opens, is claimed or closes.
   */
  void noteTaskChange() {
    tasksChanged = true;
  }

  boolean isBusy() {
    return !state.hasEnded() || !openTasks().isEmpty();
  }

  /** Whether a try at settling one of its writers has failed. */
  boolean isUnknown() {
    return isUnknown(openTasks());
  }

  private static boolean isUnknown(Collection<TaskRecord> tasks) {
    return tasks.stream().anyMatch(task -> task.job().settles() && task.job().setbacks() > 0);
  }

  /** Writes the record and tells its status, if anything has changed. */
  void save(Consumer<RunStatus> outcomes) {
    if (!tasksChanged
        && saved.version() > 0
        && record(saved.version(), saved.retained()).equals(saved)) {
      return;
    }
    Collection<TaskRecord> open = openTasks();
    RunRecord before = saved;
    tasksChanged = false;
    saved = record(before.version() + 1, isUnknown(open));
    step.put(Keys.run(id), saved);
    RunStatus status = status(open);
    step.tell(id, Optional.of(status));
    if ((saved.retained() && !before.retained())
        || (state.hasEnded() && !before.state().hasEnded())) {
      outcomes.accept(status);
    }
  }

  private RunRecord record(long version, boolean retained) {
    return new RunRecord(
        id,
        version,
        state,
        retained,
        saved.place(),
        series,
        extraction,
        tasks,
        flow,
        retry,
        stopping,
        failures,
        receipt,
        actions,
        timings);
  }

  RunStatus status() {
    return status(openTasks());
  }

  private RunStatus status(Collection<TaskRecord> open) {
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
        plan().origin(),
        series,
        actions,
        isUnknown(open) ? RunState.RETAINED_UNKNOWN : state,
        extraction,
        flow.progress(),
        work(open),
        timings,
        receipt,
        failures,
        contract == null ? List.of() : contract.notes(),
        !state.hasEnded() || !open.isEmpty(),
        open.stream()
            .map(task -> task.job().lastSetback())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null));
  }

  private static List<StageWork> work(Collection<TaskRecord> open) {
    Map<Stage, StageWork> work = new EnumMap<>(Stage.class);
    for (TaskRecord task : open) {
      Stage stage = task.job().kind().stage;
      StageWork sum = work.getOrDefault(stage, new StageWork(stage, 0, 0));
      int claimed = task.token() == null ? 0 : 1;
      work.put(stage, new StageWork(stage, sum.waiting() + 1 - claimed, sum.running() + claimed));
    }
    return List.copyOf(work.values());
  }
}
