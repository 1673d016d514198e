package io.sealift.journal.api;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.manifest.Window;
import io.sealift.core.run.RunRequest;
import io.sealift.core.run.RunState;
import io.sealift.core.run.RunStatus;
import io.sealift.core.work.Command;
import io.sealift.core.work.Reply;
import io.sealift.proto.json.GarbageDocument;
import io.sealift.proto.json.RunDocument;
import io.sealift.worker.kafka.RunBoard;
import io.sealift.worker.node.Node;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Operations on the journal that a node can reach. Any replica can answer for any run. */
public final class Runs implements Operations {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private final Node node;
  private final RunBoard board;
  private final ManifestFolder manifests;

  public Runs(Node node, RunBoard board, ManifestFolder manifests) {
    this.node = node;
    this.board = board;
    this.manifests = manifests;
  }

  @Override
  public RunDocument start(String transfer, Trigger trigger) {
    return submit(
        trigger.request(manifests.get(transfer), node.settings().patience()), /* recheck= */ false);
  }

  /** See {@link Command.Submit}. */
  public RunDocument submit(RunRequest request, boolean recheck) {
    return ask(
        request.manifest().target().connection(),
        new Command.Submit(UUID.randomUUID().toString(), request, recheck));
  }

  @Override
  public RunDocument show(String run) {
    return RunDocument.of(status(run));
  }

  @Override
  public RunDocument cancel(String run) {
    return ask(status(run).connection(), new Command.Cancel(run));
  }

  @Override
  public RunDocument retry(String run) {
    RunStatus failed = status(run);
    if (failed.state() != RunState.FAILED && failed.state() != RunState.CANCELLED) {
      throw new SealiftException(
          ErrorCode.REQUEST_INVALID, "Only a run that failed or was cancelled can be retried.");
    }
    Optional<Window> window = Optional.ofNullable(failed.window());
    return start(
        failed.transfer(),
        new Trigger(
            failed.key(),
            window.map(bounds -> bounds.from().toString()).orElse(null),
            window.map(bounds -> bounds.to().toString()).orElse(null),
            failed.takeOver()));
  }

  @Override
  public RunDocument reconcile(String run) {
    return ask(status(run).connection(), new Command.Reconcile(run));
  }

  @Override
  public GarbageDocument collectGarbage(boolean remove) {
    Stream<String> configured =
        manifests.entries().stream()
            .map(ManifestFolder.Entry::manifest)
            .filter(Objects::nonNull)
            .map(manifest -> manifest.target().connection());
    // A run that was never admitted made no table, and its connection may never have existed.
    Stream<String> used =
        board
            .all()
            .filter(status -> status.timings().admitted() != null)
            .map(RunStatus::connection);
    return new GarbageRound(node.journal(), remove)
        .over(Stream.concat(configured, used).distinct().sorted().toList());
  }

  private RunStatus status(String run) {
    return board
        .find(run)
        .orElseThrow(() -> new SealiftException(ErrorCode.NOT_FOUND, "There is no such run."));
  }

  private RunDocument ask(String connection, Command command) {
    RunStatus status = ((Reply.Status) node.journal().ask(connection, command, TIMEOUT)).status();
    board.note(status);
    return RunDocument.of(status);
  }
}
