package io.sealift.sandbox.standin;

import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Gives each test two sessions. */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class StandInTest {
  SqlClient client;
  SqlClient other;

  @BeforeEach
  void connect() throws SQLException {
    client = new SqlClient();
    other = new SqlClient();
  }

  @AfterEach
  void disconnect() throws SQLException {
    client.close();
    other.close();
  }
}
