package io.sealift.proto.json;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A failure, and who must act on it. */
public record ErrorDocument(
    ErrorCode code,
    @Nullable String column,
    boolean retryable,
    String message,
    ErrorCode.Actor actor) {
  public static ErrorDocument of(Failure failure) {
    return new ErrorDocument(
        failure.code(),
        failure.column(),
        failure.retryable(),
        failure.message(),
        failure.code().actor());
  }

  public Failure failure() {
    return new Failure(code, message, column, retryable);
  }

  /** As people read it. */
  @Override
  public String toString() {
    return code + ": " + message;
  }

  public static List<ErrorDocument> of(List<Failure> failures) {
    return failures.stream().map(ErrorDocument::of).toList();
  }
}
