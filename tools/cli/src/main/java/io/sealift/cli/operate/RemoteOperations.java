package io.sealift.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import io.sealift.journal.api.Operations;
import io.sealift.journal.api.Trigger;
import io.sealift.proto.json.ErrorDocument;
import io.sealift.proto.json.GarbageDocument;
import io.sealift.proto.json.Json;
import io.sealift.proto.json.ProblemDocument;
import io.sealift.proto.json.RunDocument;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Operations through a server's API. */
final class RemoteOperations implements Operations {
  private static final Duration TIMEOUT = Duration.ofMinutes(15);

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(10))
          .build();
  private final String url;

  RemoteOperations(String url) {
    this.url = url.strip().replaceAll("/+$", "");
  }

  @Override
  public RunDocument start(String transfer, Trigger trigger) {
    return call(
        "POST", "transfers/" + segment(transfer) + "/runs", Json.of(trigger), RunDocument.class);
  }

  @Override
  public RunDocument show(String run) {
    return call("GET", "runs/" + segment(run), "", RunDocument.class);
  }

  @Override
  public RunDocument cancel(String run) {
    return act(run, "cancel");
  }

  @Override
  public RunDocument retry(String run) {
    return act(run, "retry");
  }

  @Override
  public RunDocument reconcile(String run) {
    return act(run, "reconcile");
  }

  @Override
  public GarbageDocument collectGarbage(boolean remove) {
    return call("POST", "gc?remove=" + remove, "", GarbageDocument.class);
  }

  private RunDocument act(String run, String action) {
    return call("POST", "runs/" + segment(run) + "/" + action, "", RunDocument.class);
  }

  private static String segment(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private <T> T call(String method, String path, String body, Class<T> type) {
    try {
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(url + "/api/v1/" + path))
              .timeout(TIMEOUT)
              .header("Content-Type", "application/json")
              .method(method, HttpRequest.BodyPublishers.ofString(body))
              .build();
      HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
      return read(response, type);
    } catch (IllegalArgumentException e) {
      throw new SealiftException(
          ErrorCode.CONFIGURATION_INVALID,
          "Set SEALIFT_URL to an address such as http://127.0.0.1:8080.");
    } catch (IOException e) {
      throw unavailable(
          "The server at SEALIFT_URL does not answer (" + e.getClass().getSimpleName() + ").");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw unavailable("Stopped while waiting for the server.");
    }
  }

  private static <T> T read(HttpResponse<String> response, Class<T> type) {
    try {
      if (response.statusCode() / 100 == 2) {
        return Json.read(response.body(), type);
      }
      if (response
          .headers()
          .firstValue("Content-Type")
          .orElse("")
          .startsWith("application/problem+json")) {
        throw new SealiftException(
            Json.read(response.body(), ProblemDocument.class).problems().stream()
                .map(ErrorDocument::failure)
                .toList());
      }
    } catch (JsonProcessingException e) {
      throw unavailable("What answers at SEALIFT_URL is not Sealift.");
    }
    throw unavailable(
        "The server at SEALIFT_URL answered with HTTP status " + response.statusCode() + ".");
  }

  private static SealiftException unavailable(String message) {
    return new SealiftException(Failure.retryable(ErrorCode.SERVER_UNAVAILABLE, message));
  }
}
