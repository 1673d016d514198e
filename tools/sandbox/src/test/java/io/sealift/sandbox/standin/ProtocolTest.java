package io.sealift.sandbox.standin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProtocolTest extends StandInTest {
  @Test
  void aWrongPasswordIsRefused() {
    assertThatThrownBy(() -> new SqlClient(SqlClient.USERNAME, "wrong").close())
        .isInstanceOfSatisfying(
            SQLException.class, failure -> assertThat(failure.getErrorCode()).isEqualTo(18456));
  }

  @Test
  void anUnknownDatabaseIsRefused() {
    String url =
        SqlClient.SERVER.jdbcUrl().replace("=sandbox", "=elsewhere") + ";connectRetryCount=0";
    assertThatThrownBy(
            () -> DriverManager.getConnection(url, SqlClient.USERNAME, SqlClient.PASSWORD).close())
        .isInstanceOfSatisfying(
            SQLException.class, failure -> assertThat(failure.getErrorCode()).isEqualTo(4060));
  }

  @Test
  void closingTheServerEndsItsSessionsAndKeepsWhatWasCommitted() throws SQLException {
    String table = client.table("n int");
    StandIn second = StandIn.start(SqlClient.POSTGRES_URL, "sa", "Second-1");
    try (Connection connection = DriverManager.getConnection(second.jdbcUrl(), "sa", "Second-1");
        Statement statement = connection.createStatement()) {
      statement.execute(
          "SET NOCOUNT ON INSERT " + table + " VALUES (1) BEGIN TRAN TRUNCATE TABLE " + table);
      second.close();
      assertThat(client.run("SELECT n FROM " + table)).containsExactly("1");
    }
  }

  @Test
  void theServerSaysThatItIsAStandIn() throws SQLException {
    assertThat(client.one("SELECT @@VERSION")).contains("stand-in");
  }

  @Test
  void eachStatementReportsItsCountUnlessNoCountIsOn() throws SQLException {
    String table = client.table("n int");
    String batch =
        "INSERT "
            + table
            + " VALUES (1), (2) UPDATE "
            + table
            + " SET n = 3 WHERE n = 1 DELETE "
            + table;
    assertThat(counts(batch)).containsExactly(2, 1, 2);
    assertThat(counts("SET NOCOUNT ON " + batch)).isEmpty();
  }

  @Test
  void aPreparedStatementRunsManyTimesWithEveryKindOfParameter() throws SQLException {
    String table =
        client.table(
            "n bigint, t nvarchar(max), d decimal(30,4), b varbinary(max), f float, z"
                + " datetimeoffset(7), w datetime2(7), y date");
    String text = "é\0😀".repeat(3000);
    try (PreparedStatement insert =
        client.connection.prepareStatement("INSERT " + table + " VALUES (?,?,?,?,?,?,?,?)")) {
      for (int number = 0; number < 4; number++) {
        insert.setLong(1, Long.MIN_VALUE + number);
        insert.setString(2, text);
        insert.setBigDecimal(3, new BigDecimal("-12345678901234567890123456.789"));
        insert.setBytes(4, number == 0 ? null : new byte[9000]);
        insert.setDouble(5, -0.0);
        insert.setObject(6, java.time.OffsetDateTime.parse("2024-01-01T01:02:03.1234567-09:30"));
        insert.setObject(7, java.time.LocalDateTime.parse("2024-03-11T02:30:00.0000001"));
        insert.setObject(8, LocalDate.parse("2024-02-29"));
        assertThat(insert.executeUpdate()).isEqualTo(1);
      }
    }
    assertThat(client.run("SELECT t FROM " + table)).containsExactly(text, text, text, text);
    assertThat(
            client.one(
                "SELECT TOP 1 n, d, DATALENGTH(b), f, z, w, y FROM " + table + " ORDER BY n DESC"))
        .isEqualTo(
            "-9223372036854775805|-12345678901234567890123456.7890|9000|-0.0|2024-01-01"
                + " 01:02:03.1234567 -09:30|2024-03-11 02:30:00.0000001|2024-02-29");
  }

  @Test
  void aJdbcBatchReportsACountForEachRow() throws SQLException {
    String table = client.table("n int");
    try (PreparedStatement insert =
        client.connection.prepareStatement("INSERT " + table + " VALUES (?)")) {
      for (int number = 0; number < 3; number++) {
        insert.setInt(1, number);
        insert.addBatch();
      }
      assertThat(insert.executeBatch()).containsExactly(1, 1, 1);
    }
    assertThat(client.one("SELECT SUM(n) FROM " + table)).isEqualTo("3");
  }

  @Test
  void aPreparedStatementSurvivesItsOwnError() throws SQLException {
    try (PreparedStatement query = client.connection.prepareStatement("SELECT 6 / ?")) {
      for (int round = 0; round < 3; round++) {
        query.setInt(1, 0);
        assertThatThrownBy(() -> SqlClient.rows(query.executeQuery()))
            .hasMessageContaining("Divide by zero");
        query.setInt(1, 2);
        assertThat(SqlClient.rows(query.executeQuery())).containsExactly("3");
      }
    }
  }

  @Test
  void aCallReturnsTheProceduresStatus() throws SQLException {
    try (CallableStatement call = client.connection.prepareCall("{? = call sp_getapplock(?, ?)}")) {
      call.registerOutParameter(1, Types.INTEGER);
      call.setString(2, "outside a transaction");
      call.setString(3, "Exclusive");
      call.execute();
      assertThat(call.getInt(1)).isEqualTo(-999);
    }
  }

  @Test
  void jdbcTransactionsAndSavepointsWork() throws SQLException {
    String table = client.table("n int");
    client.connection.setAutoCommit(false);
    client.run("INSERT " + table + " VALUES (1)");
    client.connection.rollback();
    client.run("INSERT " + table + " VALUES (2)");
    Savepoint savepoint = client.connection.setSavepoint();
    client.run("INSERT " + table + " VALUES (3)");
    client.connection.rollback(savepoint);
    client.connection.commit();
    assertThat(other.run("SELECT n FROM " + table)).containsExactly("2");
  }

  @Test
  void aLongResultCanBeCancelledAndTheConnectionUsedAgain() throws SQLException {
    String table = client.table("n int");
    client.run("INSERT " + table + " VALUES (1)" + ",(1)".repeat(999));
    try (Statement statement = client.connection.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "SELECT a.n FROM "
                    + table
                    + " a, "
                    + table
                    + " b, "
                    + table
                    + " c, "
                    + table
                    + " d")) {
      assertThat(rows.next()).isTrue();
      statement.cancel();
    }
    assertThat(client.one("SELECT 1")).isEqualTo("1");
  }

  private List<Integer> counts(String batch) throws SQLException {
    List<Integer> counts = new ArrayList<>();
    try (Statement statement = client.connection.createStatement()) {
      for (statement.execute(batch); statement.getUpdateCount() != -1; statement.getMoreResults()) {
        counts.add(statement.getUpdateCount());
      }
    }
    return counts;
  }
}
