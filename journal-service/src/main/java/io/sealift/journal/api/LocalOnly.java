package io.sealift.journal.api;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/**
 * The API has no authentication, so it serves only programs on this machine. A browser is one, so
 * requests that a page made (they have an Origin), or that came by a foreign name, are refused too.
 */
public class LocalOnly {
  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]|::1|0:0:0:0:0:0:0:1");

  @ServerRequestFilter(preMatching = true)
  public Optional<Response> refuseOthers(HttpServerRequest request) {
    HostAndPort authority = request.authority();
    boolean local =
        authority != null
            && LOOPBACK.matcher(authority.host()).matches()
            && LOOPBACK.matcher(request.remoteAddress().hostAddress()).matches()
            && request.getHeader("Origin") == null;
    return local
        ? Optional.empty()
        : Optional.of(
            Problems.response(
                Response.Status.FORBIDDEN,
                List.of(
                    Failure.of(
                        ErrorCode.REQUEST_INVALID,
                        "The API serves only programs on its own machine, and no web page."))));
  }
}
