package io.sealift.testkit;

/** A server that answers at {@code address}, and how to stop it. */
record Running<T>(T address, String description, Runnable stop) {
  /** A server that someone else started, and that stays up. */
  static <T> Running<T> given(T address) {
    return new Running<>(address, "the server named in the environment", () -> {});
  }
}
