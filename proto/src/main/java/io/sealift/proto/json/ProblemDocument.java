package io.sealift.proto.json;

import io.sealift.core.failure.ErrorCode;
import java.util.List;

/** An RFC 9457 problem, as the API answers a request that it refuses. */
public record ProblemDocument(
    String title, int status, String detail, ErrorCode code, List<ErrorDocument> problems) {}
