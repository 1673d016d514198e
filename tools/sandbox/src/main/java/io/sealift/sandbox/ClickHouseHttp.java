package io.sealift.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Plain SQL over ClickHouse's HTTP interface, for setting up and checking source tables. It shares
 * no code with the extractor, so the two cannot agree on a mistake.
 */
public final class ClickHouseHttp {
  private static final Pattern JDBC_URL =
      Pattern.compile("jdbc:(?:clickhouse|ch):(?:(https?):)?//([^/?]+)/?([^?]*)(?:\\?(.*))?");
  private static final Duration TIMEOUT = Duration.ofMinutes(10);
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private final String address;
  private final String authorization;

  public ClickHouseHttp(Endpoint endpoint) {
    Matcher url = JDBC_URL.matcher(endpoint.url());
    if (!url.matches()) {
      throw new SandboxException("A ClickHouse URL reads jdbc:clickhouse://HOST:PORT/DATABASE.");
    }
    boolean secure = "https".equals(url.group(1)) || ("&" + url.group(4)).contains("&ssl=true");
    String database = url.group(3).isEmpty() ? "default" : url.group(3);
    // Without wait_end_of_query, an error in mid-result arrives after status 200.
    address =
        "%s://%s/?wait_end_of_query=1&database=%s"
            .formatted(secure ? "https" : "http", url.group(2), database);
    byte[] login = (endpoint.username() + ":" + endpoint.password()).getBytes(UTF_8);
    authorization = "Basic " + Base64.getEncoder().encodeToString(login);
  }

  /** Runs one statement and returns its output: tab-separated, unless it names a FORMAT. */
  public String execute(String sql) {
    return new String(executeForBytes(sql), UTF_8);
  }

  /** As {@link #execute}, for binary formats and text that is not UTF-8. */
  public byte[] executeForBytes(String sql) {
    return post(address, BodyPublishers.ofString(sql, UTF_8));
  }

  /** Runs an {@code INSERT INTO … FORMAT …} statement on rows in that format. */
  public void insert(String sql, byte[] rows) {
    post(address + "&query=" + URLEncoder.encode(sql, UTF_8), BodyPublishers.ofByteArray(rows));
  }

  private byte[] post(String uri, BodyPublisher body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(uri))
            .header("Authorization", authorization)
            .timeout(TIMEOUT)
            .POST(body)
            .build();
    try {
      HttpResponse<byte[]> response = CLIENT.send(request, BodyHandlers.ofByteArray());
      if (response.statusCode() != 200) {
        throw new SandboxException(
            "ClickHouse refused the statement: " + new String(response.body(), UTF_8).strip());
      }
      return response.body();
    } catch (IOException failure) {
      throw new SandboxException("Cannot reach ClickHouse: " + failure, failure);
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      throw new SandboxException("Interrupted while waiting for ClickHouse.", interrupt);
    }
  }
}
