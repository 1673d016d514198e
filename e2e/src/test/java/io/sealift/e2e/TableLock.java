package io.sealift.e2e;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** A reader in a long transaction, for which any publication to its table must wait. */
final class TableLock implements AutoCloseable {
  private final Connection connection;

  TableLock(String table) throws SQLException {
    connection = Databases.connect();
    try (Statement statement = connection.createStatement()) {
      statement.execute("BEGIN TRANSACTION");
      statement.execute("SELECT COUNT(*) FROM " + table + " WITH (TABLOCK, HOLDLOCK)");
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
