package io.sealift.journal.api;

import io.sealift.proto.json.Json;
import io.sealift.proto.json.RunDocument;
import io.sealift.proto.json.SeriesDocument;
import io.sealift.proto.json.Started;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;

/** Documents as HTTP responses, spelt as the command line spells them. */
final class Answers {
  private Answers() {}

  static Response ok(Object document) {
    return json(Response.ok(), document);
  }

  /** Its location is what to watch until it is no longer busy. */
  static Response accepted(Started started) {
    return accepted(
        started instanceof RunDocument run
            ? "/api/v1/runs/" + run.run()
            : "/api/v1/series/" + ((SeriesDocument) started).series(),
        started);
  }

  static Response accepted(String location, Object document) {
    return json(Response.accepted().header(HttpHeaders.LOCATION, location), document);
  }

  private static Response json(Response.ResponseBuilder response, Object document) {
    return response.type(MediaType.APPLICATION_JSON).entity(Json.of(document) + "\n").build();
  }
}
