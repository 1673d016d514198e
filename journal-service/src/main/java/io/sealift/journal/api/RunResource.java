package io.sealift.journal.api;

import io.sealift.core.run.RunStatus;
import io.sealift.proto.json.Json;
import io.sealift.proto.json.RunDocument;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

/** Starts runs and shows them. */
@Path("/api/v1")
public class RunResource {
  private final Runs runs;

  RunResource(Runs runs) {
    this.runs = runs;
  }

  @POST
  @Path("/transfers/{name}/runs")
  public Response start(@PathParam("name") String name, byte @Nullable [] body) {
    return runs.start(name, Trigger.parse(body == null ? new byte[0] : body))
        .map(
            status ->
                document(Response.accepted(), status)
                    .header(HttpHeaders.LOCATION, "/api/v1/runs/" + status.run())
                    .build())
        .orElseGet(
            () ->
                Problems.response(Response.Status.NOT_FOUND, "No manifest defines this transfer."));
  }

  @GET
  @Path("/runs/{run}")
  public Response show(@PathParam("run") String run) {
    return runs.find(run)
        .map(status -> document(Response.ok(), status).build())
        .orElseGet(() -> Problems.response(Response.Status.NOT_FOUND, "There is no such run."));
  }

  private static Response.ResponseBuilder document(
      Response.ResponseBuilder response, RunStatus status) {
    return response.type(MediaType.APPLICATION_JSON).entity(Json.of(RunDocument.of(status)) + "\n");
  }
}
