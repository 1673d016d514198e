package io.sealift.journal.api;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.manifest.Manifest;
import io.sealift.core.run.RunRequest;
import io.sealift.core.run.RunStatus;
import io.sealift.core.work.Command;
import io.sealift.core.work.Reply;
import io.sealift.worker.kafka.RunBoard;
import io.sealift.worker.node.Node;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the API does, once the process has reached Kafka. */
@Singleton
public class Runs {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private record Backend(Node node, RunBoard board, ManifestFolder manifests) {}

  private volatile @Nullable Backend backend;

  public void open(Node node, RunBoard board, ManifestFolder manifests) {
    backend = new Backend(node, board, manifests);
  }

  /** Empty when there is no such transfer. */
  Optional<RunStatus> start(String transfer, Trigger trigger) {
    return backend().manifests().find(transfer).map(manifest -> start(manifest, trigger));
  }

  private RunStatus start(Manifest manifest, Trigger trigger) {
    Node node = backend().node();
    RunRequest request = trigger.request(manifest, node.settings().patience());
    Command submit = new Command.Submit(UUID.randomUUID().toString(), request, false);
    RunStatus status =
        ((Reply.Status) node.journal().ask(manifest.target().connection(), submit, TIMEOUT))
            .status();
    backend().board().note(status);
    return status;
  }

  Optional<RunStatus> find(String run) {
    return backend().board().find(run);
  }

  private Backend backend() {
    Backend open = backend;
    if (open == null) {
      throw new SealiftException(
          Failure.retryable(ErrorCode.KAFKA_UNAVAILABLE, "The service is still starting."));
    }
    return open;
  }
}
