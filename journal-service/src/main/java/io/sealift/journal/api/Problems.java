package io.sealift.journal.api;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import io.sealift.proto.json.ErrorDocument;
import io.sealift.proto.json.Json;
import io.sealift.proto.json.ProblemDocument;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.util.List;
import java.util.Map;

/** Answers a refused request with a problem document. */
@Provider
public class Problems implements ExceptionMapper<SealiftException> {
  private static final Map<ErrorCode, Response.Status> STATUSES =
      Map.of(
          ErrorCode.REQUEST_INVALID, Response.Status.BAD_REQUEST,
          ErrorCode.NOT_FOUND, Response.Status.NOT_FOUND,
          ErrorCode.KEY_CONFLICT, Response.Status.CONFLICT,
          ErrorCode.KAFKA_UNAVAILABLE, Response.Status.SERVICE_UNAVAILABLE);

  @Override
  public Response toResponse(SealiftException exception) {
    return response(
        STATUSES.getOrDefault(exception.failure().code(), Response.Status.INTERNAL_SERVER_ERROR),
        exception.failures());
  }

  static Response response(Response.Status status, List<Failure> failures) {
    Failure first = failures.get(0);
    ProblemDocument problem =
        new ProblemDocument(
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
