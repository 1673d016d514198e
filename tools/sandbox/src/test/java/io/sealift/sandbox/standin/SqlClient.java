package io.sealift.sandbox.standin;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealift.sandbox.PostgresServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** A JDBC connection to one stand-in that all these tests share. */
final class SqlClient implements AutoCloseable {
  static final String USERNAME = "tester";
  static final String PASSWORD = "Password-1";

  private static final AtomicInteger NAMES = new AtomicInteger();

  // PostgreSQL is guarded: it stops, and its files go, when this JVM ends.
  static final String POSTGRES_URL =
      PostgresServer.start(Path.of(System.getProperty("java.io.tmpdir"))).jdbcUrl();
  static final StandIn SERVER = StandIn.start(POSTGRES_URL, USERNAME, PASSWORD);

  final Connection connection;

  SqlClient() throws SQLException {
    this(USERNAME, PASSWORD);
  }

  SqlClient(String username, String password) throws SQLException {
    connection =
        DriverManager.getConnection(SERVER.jdbcUrl() + ";connectRetryCount=0", username, password);
  }

  static String newName() {
    return "name" + NAMES.incrementAndGet();
  }

  /** Creates a table, and returns its name. */
  String table(String definition) throws SQLException {
    String name = newName();
    run("CREATE TABLE " + name + " (" + definition + ")");
    return name;
  }

  /** The rows of all results, each with its cells joined by bars. */
  List<String> run(String batch) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      for (boolean result = statement.execute(batch);
          result || statement.getUpdateCount() != -1;
          result = statement.getMoreResults()) {
        if (result) {
          rows.addAll(rows(statement.getResultSet()));
        }
      }
    }
    return rows;
  }

  static List<String> rows(ResultSet result) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner("|");
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        row.add(result.getString(column));
      }
      rows.add(row.toString());
    }
    return rows;
  }

  String one(String batch) throws SQLException {
    List<String> rows = run(batch);
    assertThat(rows).as(batch).hasSize(1);
    return rows.get(0);
  }

  /**
   * The batch's rows joined by semicolons, or the number of its error after an exclamation mark.
   */
  String outcome(String batch) {
    try {
      return String.join(";", run(batch));
    } catch (SQLException failure) {
      return "!" + failure.getErrorCode();
    }
  }

  CompletableFuture<String> start(String batch) {
    return CompletableFuture.supplyAsync(() -> outcome(batch), work -> new Thread(work).start());
  }

  /** Returns once the session is waiting for a lock. */
  void awaitBlocked(String sessionId) throws SQLException {
    await(
        "EXISTS (SELECT 1 FROM sys.dm_tran_locks WHERE request_status = 'WAIT' AND"
            + " request_session_id = "
            + sessionId
            + ")");
  }

  void await(String condition) throws SQLException {
    run("WHILE NOT " + condition + " WAITFOR DELAY '00:00:00.01'");
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
