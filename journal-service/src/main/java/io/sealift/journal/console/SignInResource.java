package io.sealift.journal.console;

import io.sealift.journal.access.Gate;
import io.sealift.journal.access.Tokens;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Exchanges a token for a browser's session. */
@Path("/")
public class SignInResource {
  private final Gate gate;
  private final RoutingContext request;

  SignInResource(Gate gate, RoutingContext request) {
    this.gate = gate;
    this.request = request;
  }

  @GET
  @Path(Gate.SIGN_IN)
  public Response form() {
    return gate.tokens().isEmpty() ? Html.goTo("/") : Html.page(Pages.signIn(false));
  }

  @POST
  @Path(Gate.SIGN_IN)
  public Response signIn(@FormParam("token") @Nullable String typed) {
    String token = Objects.requireNonNullElse(typed, "").strip();
    Tokens tokens = gate.tokens();
    if (tokens.byToken(token).isEmpty()) {
      return Html.page(Response.Status.FORBIDDEN.getStatusCode(), Pages.signIn(true));
    }
    setSession(tokens.session(token, Instant.now()), Tokens.SESSION_LIFE);
    return Html.goTo("/");
  }

  @POST
  @Path(Gate.SIGN_OUT)
  public Response signOut() {
    setSession("", Duration.ZERO);
    return Html.goTo(Gate.SIGN_IN);
  }

  /**
   * Lax lets a link from an alert open a page. A proxy may have ended TLS, so the browser's word on
   * that counts.
   */
  private void setSession(String session, Duration life) {
    boolean secure =
        Objects.requireNonNullElse(request.request().getHeader("Origin"), "").startsWith("https:");
    request
        .response()
        .addCookie(
            Cookie.cookie(Gate.SESSION_COOKIE, session)
                .setPath("/")
                .setHttpOnly(true)
                .setSameSite(CookieSameSite.LAX)
                .setSecure(secure)
                .setMaxAge(life.toSeconds()));
  }
}
