package io.sealift.e2e;

import static io.sealift.e2e.Databases.target;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The console, in a real browser. */
abstract class ConsoleCases {
  private static final String MARKUP = "<img src=x>'\"&amp;%41 #?";

  private final Fleet fleet;

  ConsoleCases(Fleet fleet) {
    this.fleet = fleet;
  }

  @Test
  void anOperatorFindsTroubleMendsItAndWatchesTheRunWhileAViewerOnlyLooks(@TempDir Path profile)
      throws Exception {
    String table = Databases.hourlyTable(72);
    String name = table + MARKUP;
    String manifest =
        Databases.manifest(
            table,
            "name: '"
                + name.replace("'", "''")
                + "'\nmode: window\nwindow: {column: at, every: 1d}\nlimits: {max_rows: 5}\n");
    fleet.api().define(table, manifest + "quality: {not_null: ['<b>absent<b>']}");
    target("CREATE TABLE dbo." + table + " (id bigint, at datetime2(0), label nvarchar(3))");
    String home = fleet.api().url() + "/";

    try (Browser browser = new Browser(profile)) {
      browser.open(home);
      signIn(browser, "not-a-token-of-this-installation");
      browser.awaitText("[role=alert]", "not one of");
      signIn(browser, Fleet.OPERATOR);
      browser.type("#filter", table);
      assertThat(browser.texts("tbody tr"))
          .singleElement()
          .asString()
          .contains(name, "idle", "never");
      browser.follow("tr:not([hidden]) .name a");

      browser.type("[name=from]", "2025-01-02");
      browser.type("[name=to]", "2025-01-03");
      browser.press("Run");
      browser.awaitText("h1", "failed");
      assertThat(browser.texts(".problem .message"))
          .anyMatch(message -> message.contains("<b>absent<b>"));
      assertThat(browser.texts("main img, .problem b")).isEmpty();
      browser.photograph("failed-run");
      String failed = browser.url();

      browser.open(home);
      List<String> healths = browser.texts("tbody .badge");
      assertThat(healths)
          .contains("failed")
          .isSortedAccordingTo(
              Comparator.comparing(
                  health -> !List.of("broken", "retained", "failed", "overdue").contains(health)));
      browser.photograph("overview");

      fleet.api().define(table, manifest.replace("table: dbo.", "lock_timeout: 1s, table: dbo."));
      retryAgainstABusyTarget(browser, failed, table);
      browser.press("Retry");
      browser.awaitText("h1", "succeeded");
      assertThat(browser.texts("#receipt").get(0))
          .contains(
              target("SELECT digest FROM sealift.receipts WHERE target_table = '" + table + "'")
                  .get(0)
                  .get(0));
      assertThat(browser.texts(".timeline rect.import")).hasSize(5);
      browser.photograph("run");

      backfill(browser);
      assertAnotherSiteStartsNothing(browser, failed);
      browser.open(home);
      browser.press("Sign out");
      signIn(browser, Fleet.VIEWER);
      assertThat(browser.texts("button")).containsExactly("Sign out");
    }
  }

  private static void signIn(Browser browser, String token) {
    browser.type("[name=token]", token);
    browser.press("Sign in");
  }

  private static void retryAgainstABusyTarget(Browser browser, String failed, String table)
      throws Exception {
    try (TableLock unused = new TableLock("dbo." + table)) {
      browser.open(failed);
      browser.press("Retry");
      browser.awaitText(".problem", "TARGET_BUSY");
      browser.photograph("live-run");
      browser.press("Reconcile");
      browser.press("Cancel");
      browser.awaitText("h1", "cancelled");
      assertThat(browser.texts("#request").get(0))
          .containsPattern("reconcile.* by on-call.*cancel.* by on-call");
    }
  }

  private static void backfill(Browser browser) throws IOException {
    browser.follow("nav a:nth-child(2)");
    String transfer = browser.url();
    browser.type("[name=from]", "2025-01-01");
    browser.type("[name=to]", "2025-01-04");
    browser.press("Backfill");
    browser.awaitText("h2", "3 of 3 steps");
    browser.photograph("series");
    browser.open(transfer + "&until=2025-01-31");
    browser.awaitText("h1", "fresh");
    assertThat(browser.texts(".weeks .delivered")).hasSize(3);
    browser.photograph("transfer");
  }

  /** The page is on another port of the same host, so the browser does send the session. */
  private static void assertAnotherSiteStartsNothing(Browser browser, String run)
      throws IOException {
    HttpServer site =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    site.createContext(
        "/",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Type", "text/html");
          exchange.sendResponseHeaders(200, 0);
          exchange
              .getResponseBody()
              .write(
                  ("<form method=post action='" + run + "/retry'><button>Go</button></form>")
                      .getBytes(UTF_8));
          exchange.close();
        });
    site.start();
    try {
      browser.open("http://127.0.0.1:" + site.getAddress().getPort());
      browser.press("Go");
      browser.awaitText("body", "A page of another site may not use the API.");
    } finally {
      site.stop(0);
    }
  }
}
