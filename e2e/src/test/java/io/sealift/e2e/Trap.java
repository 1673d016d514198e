package io.sealift.e2e;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/**
 * Holds a connection of a {@link Proxy}, once requests on any of them have matched its steps in
 * order. The server notices nothing, not even the client's death, until the trap is opened.
 */
final class Trap {
  /** What is held of the exchange that matches the last step. */
  enum Holds {
    REQUEST,
    REPLY
  }

  private final Holds holds;
  private final Deque<Predicate<String>> steps;
  private final CompletableFuture<Boolean> passes = new CompletableFuture<>();
  private volatile boolean holding;

  Trap(Holds holds, List<Predicate<String>> steps) {
    this.holds = holds;
    this.steps = new ArrayDeque<>(steps);
  }

  Holds holds() {
    return holds;
  }

  /** The last step stays, so a worker that takes over after a lapsed lease is held there too. */
  synchronized boolean springsOn(String request) {
    if (!steps.getFirst().test(request)) {
      return false;
    }
    if (steps.size() == 1) {
      return true;
    }
    steps.removeFirst();
    return false;
  }

  /** Waits until the trap is opened, and says whether the connection may go on. */
  boolean hold() {
    holding = true;
    return passes.join();
  }

  boolean hasSprung() {
    return holding;
  }

  boolean isOpen() {
    return passes.isDone();
  }

  /** Delivers what was held, however late. */
  void release() {
    passes.complete(true);
  }

  /** Drops what was held, and closes the connection at both ends. */
  void cut() {
    passes.complete(false);
  }
}
