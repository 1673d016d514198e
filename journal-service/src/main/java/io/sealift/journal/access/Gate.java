package io.sealift.journal.access;

import static java.util.Objects.requireNonNull;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import io.sealift.proto.json.Json;
import io.sealift.proto.json.ProblemDocument;
import io.sealift.worker.node.Settings;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.ConfigProvider;

/** Lets a request pass, with its {@link Caller}, or answers it. It stands before every route. */
@Singleton
public class Gate {
  public static final String SESSION_COOKIE = "sealift_session";
  public static final String SIGN_IN = "/console/sign-in";
  public static final String SIGN_OUT = "/console/sign-out";

  private static final String CALLER = "sealift.caller";
  private static final Pattern BEARER = Pattern.compile("(?i)bearer +(\\S+)");
  private static final Pattern OPEN =
      Pattern.compile(SIGN_IN + "|" + SIGN_OUT + "|/assets/[a-z.]+|/q/health(/live|/ready)?");
  private static final int MAX_BODY = 16 << 10;
  private static final int PRIORITY = 300;

  private final Settings settings = Settings.of(ConfigProvider.getConfig());

  void install(@Observes Filters filters) {
    filters.register(this::guard, PRIORITY);
  }

  public static Caller caller(RoutingContext context) {
    return requireNonNull(context.get(CALLER));
  }

  /** Read each time, so that a mounted secret can change under a running service. */
  public Tokens tokens() {
    return Tokens.of(settings);
  }

  private void guard(RoutingContext context) {
    context
        .response()
        .putHeader(
            "Content-Security-Policy",
            "default-src 'self'; frame-ancestors 'none'; form-action 'self'; base-uri 'none'")
        .putHeader("X-Content-Type-Options", "nosniff")
        .putHeader("Cache-Control", "no-store");
    try {
      admit(context, tokens());
    } catch (SealiftException e) {
      refuse(
          context,
          Status.INTERNAL_SERVER_ERROR,
          e.failure().code(),
          "The API's tokens cannot be read. Check the service's settings.");
    }
  }

  private static void admit(RoutingContext context, Tokens tokens) {
    HttpServerRequest request = context.request();
    boolean looks =
        request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD);
    Optional<Caller> caller =
        tokens.isEmpty() ? Optional.of(Caller.LOCAL) : identify(request, tokens);
    caller.ifPresent(known -> context.put(CALLER, known));
    if (tokens.isEmpty() && !isLocal(request)) {
      refuse(
          context,
          Status.FORBIDDEN,
          ErrorCode.ACCESS_DENIED,
          "With no tokens configured, the API serves only its own machine, as localhost or"
              + " 127.0.0.1.");
    } else if (!looks && isFromAnotherSite(request)) {
      refuse(
          context,
          Status.FORBIDDEN,
          ErrorCode.ACCESS_DENIED,
          "A page of another site may not use the API.");
    } else if (isTooLarge(request)) {
      context.response().putHeader("Connection", "close");
      refuse(
          context,
          Status.REQUEST_ENTITY_TOO_LARGE,
          ErrorCode.REQUEST_INVALID,
          "A request's body may have 16 KiB.");
    } else if (OPEN.matcher(request.path()).matches()) {
      context.next();
    } else if (caller.isEmpty()
        && (request.path().equals("/") || request.path().startsWith("/console/"))) {
      context
          .response()
          .setStatusCode(Status.SEE_OTHER.getStatusCode())
          .putHeader("Location", SIGN_IN)
          .end();
    } else if (caller.isEmpty()) {
      context.response().putHeader("WWW-Authenticate", "Bearer");
      refuse(
          context,
          Status.UNAUTHORIZED,
          ErrorCode.ACCESS_DENIED,
          "The request has no valid token. Send one as 'Authorization: Bearer TOKEN', or for the"
              + " command line set SEALIFT_TOKEN.");
    } else if (!looks && !caller.get().isOperator()) {
      refuse(
          context,
          Status.FORBIDDEN,
          ErrorCode.ACCESS_DENIED,
          "A viewer's token can only look. This needs an operator's.");
    } else {
      context.next();
    }
  }

  private static Optional<Caller> identify(HttpServerRequest request, Tokens tokens) {
    Matcher bearer =
        BEARER.matcher(Objects.requireNonNullElse(request.getHeader("Authorization"), "").strip());
    return bearer.matches()
        ? tokens.byToken(bearer.group(1))
        : Optional.ofNullable(request.getCookie(SESSION_COOKIE))
            .map(Cookie::getValue)
            .flatMap(session -> tokens.bySession(session, Instant.now()));
  }

  /** The name counts too, because another site can point its own name at 127.0.0.1. */
  private static boolean isLocal(HttpServerRequest request) {
    HostAndPort authority = request.authority();
    return authority != null
        && ListenAddress.LOOPBACK.matcher(authority.host()).matches()
        && ListenAddress.LOOPBACK.matcher(request.remoteAddress().hostAddress()).matches();
  }

  /**
   * Browsers send the first header only to HTTPS and localhost, and the second with every action.
   */
  private static boolean isFromAnotherSite(HttpServerRequest request) {
    String site = request.getHeader("Sec-Fetch-Site");
    if (site != null) {
      return !site.equals("same-origin");
    }
    String origin = request.getHeader("Origin");
    return origin != null
        && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.getHeader("Host"));
  }

  /** Quarkus cuts off a body that declares no length. */
  private static boolean isTooLarge(HttpServerRequest request) {
    String length = request.getHeader("Content-Length");
    return length != null
        && length.matches("[0-9]+")
        && new BigInteger(length).compareTo(BigInteger.valueOf(MAX_BODY)) > 0;
  }

  private static void refuse(
      RoutingContext context, Status status, ErrorCode code, String message) {
    context.request().resume();
    context
        .response()
        .setStatusCode(status.getStatusCode())
        .putHeader("Content-Type", ProblemDocument.MEDIA_TYPE)
        .end(
            Json.of(
                    ProblemDocument.of(
                        status.getReasonPhrase(),
                        status.getStatusCode(),
                        List.of(Failure.of(code, message))))
                + "\n");
  }
}
