package io.sealift.journal.api;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import io.sealift.proto.json.ErrorDocument;
import io.sealift.proto.json.Json;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.util.List;

/** Answers a refused request with an RFC 9457 problem. */
@Provider
public class Problems implements ExceptionMapper<SealiftException> {
  private record Problem(
      String title, int status, String detail, ErrorCode code, List<ErrorDocument> problems) {}

  @Override
  public Response toResponse(SealiftException exception) {
    Failure first = exception.failure();
    return response(
        first.retryable() ? Response.Status.SERVICE_UNAVAILABLE : status(first.code()),
        exception.failures());
  }

  private static Response.Status status(ErrorCode code) {
    if (code == ErrorCode.REQUEST_INVALID) {
      return Response.Status.BAD_REQUEST;
    }
    return code == ErrorCode.KEY_CONFLICT
        ? Response.Status.CONFLICT
        : Response.Status.INTERNAL_SERVER_ERROR;
  }

  static Response response(Response.Status status, String detail) {
    return response(status, List.of(Failure.of(ErrorCode.REQUEST_INVALID, detail)));
  }

  private static Response response(Response.Status status, List<Failure> failures) {
    Failure first = failures.get(0);
    Problem problem =
        new Problem(
            status.getReasonPhrase(),
            status.getStatusCode(),
            first.message(),
            first.code(),
            ErrorDocument.of(failures));
    return Response.status(status)
        .type("application/problem+json")
        .entity(Json.of(problem) + "\n")
        .build();
  }
}
