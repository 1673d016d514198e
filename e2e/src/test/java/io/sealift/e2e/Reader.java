package io.sealift.e2e;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

/**
 * Reads a target table again and again, as a report would, and notes each change in what it sees.
 */
final class Reader implements AutoCloseable {
  private static final Duration PAUSE = Duration.ofMillis(150);

  private final String query;
  private final List<List<String>> sightings = new CopyOnWriteArrayList<>();
  private final Thread thread = new Thread(this::read, "reader");
  private volatile boolean closed;

  /** Returns once it has seen the table. */
  Reader(String table) {
    query = "SELECT id, label FROM dbo." + table + " ORDER BY id";
    thread.setDaemon(true);
    thread.start();
    Waits.waitFor("the first read").until(() -> !sightings.isEmpty());
  }

  private void read() {
    boolean finished = false;
    while (!finished) {
      try (Connection connection = Databases.connect()) {
        while (!finished) {
          boolean last = closed;
          note(look(connection));
          finished = last;
          LockSupport.parkNanos(last ? 0 : PAUSE.toNanos());
        }
      } catch (SQLException restarting) {
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }

  private List<String> look(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(result.getString(1) + " " + result.getString(2));
      }
      return rows;
    } catch (SQLException e) {
      // Only a server that has gone excuses an error. A missing table, say, is a sighting.
      if (connection.isValid(0)) {
        return List.of(e.getMessage());
      }
      throw e;
    }
  }

  private void note(List<String> rows) {
    if (sightings.isEmpty() || !sightings.get(sightings.size() - 1).equals(rows)) {
      sightings.add(rows);
    }
  }

  /** Each state of the table that was seen, in order, after one last look. */
  List<List<String>> finish() {
    close();
    Waits.waitFor("the last read").until(() -> !thread.isAlive());
    return sightings;
  }

  @Override
  public void close() {
    closed = true;
  }
}
