package io.sealift.simulation;

import io.sealift.core.failure.SealiftException;
import io.sealift.core.port.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs blocking code without a thread. Every call to a port is a step, whose result is logged. To
 * wait, the actor unwinds its stack; to go on, it runs the code again from the start, and the log
 * answers the steps that are done. So between steps the code must depend on their results alone.
 */
final class Actor {
  private static final class Suspension extends Error {
    private static final long serialVersionUID = 1;

    Suspension() {
      super(null, null, false, false);
    }
  }

  private record Step(String name, int pollMillis, Supplier<?> action) {}

  private record Result(String step, Object value, SealiftException failure, boolean revoked) {}

  final World world;
  final List<Session> sessions = new ArrayList<>();

  private final Supplier<String> name;
  private final Consumer<Actor> code;
  private final List<Result> log = new ArrayList<>();
  private Cancellation cancellation;
  private int position;
  private int weight = 1;
  private long frozenUntil;
  private boolean revoked;
  private boolean gone;

  private Actor(World world, Supplier<String> name, Consumer<Actor> code) {
    this.world = world;
    this.name = name;
    this.code = code;
  }

  static void start(World world, long delay, Supplier<String> name, Consumer<Actor> code) {
    world.after(delay, new Actor(world, name, code)::execute);
  }

  private void execute() {
    position = 0;
    cancellation = new Cancellation();
    try {
      code.accept(this);
    } catch (Suspension suspended) {
      return;
    }
    gone = true;
  }

  void step(String step, Runnable action) {
    poll(
        step,
        0,
        () -> {
          action.run();
          return "done";
        });
  }

  <T> T call(String step, Supplier<T> action) {
    return poll(step, 0, action);
  }

  /** A step that is repeated for as long as it returns null. */
  @SuppressWarnings("unchecked")
  <T> T poll(String step, int pollMillis, Supplier<T> action) {
    if (position == log.size()) {
      begin(new Step(step, pollMillis, action));
    }
    Result result = log.get(position++);
    if (!result.step().equals(step)) {
      throw new AssertionError(name.get() + " took '" + result.step() + "' first, then " + step);
    }
    if (result.revoked()) {
      cancellation.cancel();
    }
    if (result.failure() != null) {
      throw result.failure();
    }
    return (T) result.value();
  }

  private void begin(Step step) {
    world.perhapsDisturb(weight);
    int delay;
    if (world.strikes(Fault.CRASH, weight)) {
      gone = true;
      sessions.forEach(Session::abandon);
      world.happened(() -> name.get() + " crashes before: " + step.name());
      throw new Suspension();
    } else if (world.strikes(Fault.FROZEN_WORKER, weight)) {
      delay = world.between(2_000, 25_000);
      frozenUntil = world.now() + delay;
    } else if (world.strikes(Fault.SLOW_WORKER, weight)) {
      delay = world.between(500, 6_000);
    } else {
      delay = world.latency();
    }
    if (delay > 0 || !attempt(step)) {
      if (delay > 400) {
        world.note(() -> name.get() + " stalls before: " + step.name());
      }
      resume(step, delay > 0 ? delay : step.pollMillis());
      throw new Suspension();
    }
  }

  private void resume(Step step, int delay) {
    world.after(
        delay,
        () -> {
          if (attempt(step)) {
            execute();
          } else {
            resume(step, step.pollMillis());
          }
        });
  }

  private boolean attempt(Step step) {
    Object value = null;
    SealiftException failure = null;
    try {
      value = step.action().get();
    } catch (SealiftException e) {
      failure = e;
    }
    Result result = new Result(step.name(), value, failure, revoked);
    world.happened(() -> name.get() + ": " + step.name() + " -> " + describe(result));
    return (value != null || failure != null) && log.add(result);
  }

  private static String describe(Result result) {
    if (result.failure() != null) {
      return result.failure().getMessage();
    }
    return result.value() == null ? "waits" : Wording.of(result.value());
  }

  /** Makes faults likelier at this actor's steps. */
  void attractFaults(int weight) {
    this.weight = weight;
  }

  /** The code's own cancellation fires after its next step, so that a replay sees the same. */
  void revoke() {
    revoked = true;
  }

  boolean isRevoked() {
    return revoked;
  }

  boolean isGone() {
    return gone;
  }

  boolean isFrozen() {
    return world.now() < frozenUntil;
  }

  Cancellation cancellation() {
    return cancellation;
  }
}
