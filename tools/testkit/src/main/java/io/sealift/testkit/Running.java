package io.sealift.testkit;

import java.util.Optional;

/**
 * A server that answers at {@code address}, how to stop it and, if it is ours, how to restart it.
 */
record Running<T>(T address, String description, Runnable stop, Optional<Runnable> restart) {
  Running(T address, String description, Runnable stop) {
    this(address, description, stop, Optional.empty());
  }

  /** A server that someone else started, and that stays up. */
  static <T> Running<T> given(T address) {
    return new Running<>(address, "the server named in the environment", () -> {});
  }
}
