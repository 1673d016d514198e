package io.sealift.simulation;

import io.sealift.core.chunk.ChunkId;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.port.Cancellation;
import io.sealift.core.port.Target;
import io.sealift.core.work.ChunkSummary;
import io.sealift.core.work.Command;
import io.sealift.core.work.Lease;
import io.sealift.core.work.Offer;
import io.sealift.core.work.Outcome;
import io.sealift.core.work.Reply;
import io.sealift.core.work.Stage;
import io.sealift.core.work.StageHandler;
import io.sealift.core.work.TaskRef;
import io.sealift.extractor.Extractor;
import io.sealift.importer.Importer;
import io.sealift.publisher.Controller;
import io.sealift.publisher.Inspector;
import io.sealift.publisher.Publisher;
import io.sealift.sealer.Sealer;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Claims one offer, keeps its lease and runs the real stage on it, as the services' loop does. */
final class Worker {
  private static final int HEARTBEAT = 2_000;
  private static final int ROOM_POLL = 500;

  private final World world;
  private final Stage stage;
  private final Offer offer;
  private final String token;
  private boolean beating;

  private Worker(World world, Stage stage, Offer offer) {
    this.world = world;
    this.stage = stage;
    this.offer = offer;
    token = "w" + world.nextSerial();
  }

  static void hear(World world, int delay, Stage stage, Offer offer) {
    Worker worker = new Worker(world, stage, offer);
    Actor.start(world, delay, worker::name, worker::work);
  }

  private String name() {
    return token + " (" + offer.task().name() + " " + Wording.of(offer.work()) + ")";
  }

  private void work(Actor actor) {
    Claim claim = new Claim(actor);
    if (!claim.advance(new Command.Claim(offer.task(), token))) {
      return;
    }
    if (!beating) {
      beating = true;
      beat(actor);
      actor.attractFaults(stage == Stage.PUBLISH ? 3 : 1);
    }
    try {
      handler(actor).perform(offer.work(), claim);
    } catch (SealiftException e) {
      claim.report(
          new Outcome.Failed(
              actor.cancellation().isCancelled()
                  ? List.of(Failure.retryable(ErrorCode.WORKER_LOST, "Told to stop."))
                  : e.failures()));
    } catch (RuntimeException e) {
      throw Invariant.NO_INTERNAL_ERROR.violated(name() + " threw " + e);
    }
  }

  private StageHandler handler(Actor actor) {
    SimulatedStore store = new SimulatedStore(actor);
    Function<String, Target> targets = connection -> new SimulatedTarget(actor);
    return switch (stage) {
      case INSPECT -> new Inspector(targets);
      case EXTRACT ->
          new Extractor(
              connection -> new SimulatedSource(actor, offer.task()), store, World.LAYOUT);
      case SEAL -> new Sealer(new SimulatedPayloads(actor));
      case IMPORT -> new Importer(targets, new SimulatedPayloads(actor), store);
      case PUBLISH -> new Publisher(targets);
      case CONTROL -> new Controller(targets, store, World.LAYOUT, Operators.collector(actor));
    };
  }

  private void beat(Actor actor) {
    world.after(
        HEARTBEAT,
        () -> {
          if (!actor.isGone() && !actor.isRevoked()) {
            if (!actor.isFrozen()) {
              renew(actor);
            }
            beat(actor);
          }
        });
  }

  /** Returns whether the spool has room. */
  private boolean renew(Actor actor) {
    TaskRef task = offer.task();
    Reply reply =
        world.journal.send(
            new JournalHost.Message(task.connection(), new Command.Renew(task, token)));
    if (reply instanceof Reply.Stale) {
      actor.revoke();
    }
    return reply instanceof Reply.Accepted accepted && accepted.room();
  }

  /** Made anew each time that the actor resumes; the replayed replies restore its fields. */
  private final class Claim implements Lease {
    private final Actor actor;
    private TaskRef task = offer.task();
    private boolean room;

    Claim(Actor actor) {
      this.actor = actor;
    }

    boolean advance(Command command) {
      if (world.journal.ask(actor, task.connection(), command) instanceof Reply.Accepted accepted) {
        task = task.next();
        room = accepted.room();
        return true;
      }
      actor.cancellation().cancel();
      return false;
    }

    @Override
    public TaskRef task() {
      return task;
    }

    @Override
    public Cancellation cancellation() {
      return actor.cancellation();
    }

    @Override
    public boolean report(Outcome outcome) {
      return advance(new Command.Report(task, token, outcome));
    }

    @Override
    public boolean awaitRoom(Duration timeout) {
      if (!room) {
        long deadline = world.now() + timeout.toMillis();
        room = actor.poll("await room in the spool", ROOM_POLL, () -> roomBy(deadline));
        actor.cancellation().check();
      }
      return room;
    }

    private Boolean roomBy(long deadline) {
      if (renew(actor)) {
        return true;
      }
      return (actor.isRevoked() || world.now() >= deadline) ? Boolean.FALSE : null;
    }

    @Override
    public List<ChunkSummary> chunks() {
      Command list = new Command.ListChunks(new ChunkId(task.run(), task.extraction(), 0));
      return ((Reply.Chunks) world.journal.ask(actor, task.connection(), list)).chunks();
    }
  }
}
