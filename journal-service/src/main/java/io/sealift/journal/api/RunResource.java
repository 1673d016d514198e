package io.sealift.journal.api;

import io.sealift.proto.json.Json;
import io.sealift.proto.json.RunDocument;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

/** {@link Operations} over HTTP. */
@Path("/api/v1")
public class RunResource {
  private final Backend backend;

  RunResource(Backend backend) {
    this.backend = backend;
  }

  @POST
  @Path("/transfers/{name}/runs")
  public Response start(@PathParam("name") String name, byte @Nullable [] body) {
    return accepted(
        backend.operations().start(name, Trigger.parse(body == null ? new byte[0] : body)));
  }

  @GET
  @Path("/runs/{run}")
  public Response show(@PathParam("run") String run) {
    return json(Response.ok(), backend.operations().show(run));
  }

  @POST
  @Path("/runs/{run}/cancel")
  public Response cancel(@PathParam("run") String run) {
    return accepted(backend.operations().cancel(run));
  }

  @POST
  @Path("/runs/{run}/retry")
  public Response retry(@PathParam("run") String run) {
    return accepted(backend.operations().retry(run));
  }

  @POST
  @Path("/runs/{run}/reconcile")
  public Response reconcile(@PathParam("run") String run) {
    return accepted(backend.operations().reconcile(run));
  }

  @POST
  @Path("/gc")
  public Response collectGarbage(@QueryParam("remove") boolean remove) {
    return json(Response.ok(), backend.operations().collectGarbage(remove));
  }

  private static Response accepted(RunDocument run) {
    return json(Response.accepted().header(HttpHeaders.LOCATION, "/api/v1/runs/" + run.run()), run);
  }

  private static Response json(Response.ResponseBuilder response, Object document) {
    return response.type(MediaType.APPLICATION_JSON).entity(Json.of(document) + "\n").build();
  }
}
