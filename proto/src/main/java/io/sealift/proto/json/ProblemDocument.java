package io.sealift.proto.json;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import java.util.List;

/** An RFC 9457 problem, as the API answers a request that it refuses. */
public record ProblemDocument(
    String title, int status, String detail, ErrorCode code, List<ErrorDocument> problems) {
  public static final String MEDIA_TYPE = "application/problem+json";

  public static ProblemDocument of(String title, int status, List<Failure> failures) {
    Failure first = failures.get(0);
    return new ProblemDocument(
        title, status, first.message(), first.code(), ErrorDocument.of(failures));
  }
}
