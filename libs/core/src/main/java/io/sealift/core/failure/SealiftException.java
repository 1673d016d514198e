package io.sealift.core.failure;

import java.util.List;
import java.util.stream.Collectors;

/**
 * Carries one or more failures. It takes no cause, because drivers and servers quote row values in
 * their own messages.
 */
public final class SealiftException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<Failure> failures;

  public SealiftException(ErrorCode code, String message) {
    this(Failure.of(code, message));
  }

  public SealiftException(Failure failure) {
    this(List.of(failure));
  }

  public SealiftException(List<Failure> failures) {
    super(
        failures.stream()
            .map(f -> f.code() + ": " + f.message())
            .collect(Collectors.joining("\n")));
    this.failures = List.copyOf(failures);
  }

  /** The first failure, which decides the outcome. */
  public Failure failure() {
    return failures.get(0);
  }

  public List<Failure> failures() {
    return failures;
  }
}
