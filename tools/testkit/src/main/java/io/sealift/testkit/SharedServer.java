package io.sealift.testkit;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts a server on first use and stops it when the JVM exits. */
final class SharedServer<T> {
  private final String role;
  private final Supplier<Running<T>> start;
  private @Nullable Running<T> running;
  // Kept so that a slow failure is paid for once, and not by every test.
  private @Nullable RuntimeException failure;

  SharedServer(String role, Supplier<Running<T>> start) {
    this.role = role;
    this.start = start;
  }

  T address() {
    return running().address();
  }

  synchronized Running<T> running() {
    if (running == null && failure == null) {
      try {
        running = start.get();
        Runtime.getRuntime().addShutdownHook(new Thread(running.stop(), "stop " + role));
        System.out.println(role + " for these tests: " + running.description());
      } catch (RuntimeException cause) {
        failure = cause;
      }
    }
    if (running == null) {
      throw new IllegalStateException("The tests have no " + role + ".", failure);
    }
    return running;
  }
}
