package io.sealift.journal.api;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import io.sealift.journal.access.Gate;
import io.sealift.journal.operate.Desk;
import io.sealift.journal.transfer.Gauges;
import io.sealift.journal.transfer.Pulse;
import io.sealift.journal.transfer.Routine;
import io.sealift.journal.transfer.Scheduler;
import io.sealift.journal.transfer.Transfers;
import io.sealift.worker.node.Node;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Joins the API, which listens from the first moment, to a pipeline that is ready later. */
@Singleton
public class Backend {
  private volatile @Nullable Desk desk;

  /** Also starts what only a server does: firing schedules and keeping the gauges. */
  public void open(Node node, Desk ready) {
    Transfers transfers = ready.overview();
    node.keep(
        new Routine(
            "scheduler",
            Duration.ofSeconds(1),
            new Scheduler(transfers.manifests(), transfers.board(), node.journal())));
    node.keep(new Routine("gauges", Duration.ofSeconds(5), new Gauges(transfers, node.meters())));
    node.keep(
        new Routine("pulse", Duration.ofSeconds(30), new Pulse(node.journal(), node.meters())));
    desk = ready;
  }

  /** The operations, in the name of the request's caller. */
  public Desk desk(RoutingContext request) {
    Desk ready = desk;
    if (ready == null) {
      throw new SealiftException(
          Failure.retryable(ErrorCode.KAFKA_UNAVAILABLE, "The service is still starting."));
    }
    return ready.as(Gate.caller(request).name());
  }
}
