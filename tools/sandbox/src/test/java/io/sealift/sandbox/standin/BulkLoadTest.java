package io.sealift.sandbox.standin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BulkLoadTest extends StandInTest {
  @Test
  void decimalsOfEveryLengthArriveExactly() throws SQLException {
    Random random = new Random(7);
    for (int scale : new int[] {0, 1, 2, 3, 4, 7, 18, 38}) {
      List<BigDecimal> values =
          IntStream.range(0, 500)
              .mapToObj(
                  row ->
                      new BigDecimal(
                          new BigInteger(row % 126, random)
                              .multiply(BigInteger.valueOf(row % 2 * 2L - 1)),
                          scale))
              .toList();
      String table = client.table("n int, d decimal(38," + scale + ")");
      load(table, new Rows(values.size(), scale, row -> new Object[] {row, values.get(row)}), true);
      try (PreparedStatement query =
          client.connection.prepareStatement(
              "SELECT d, CAST(d AS varchar(50)) FROM " + table + " ORDER BY n")) {
        ResultSet rows = query.executeQuery();
        for (BigDecimal value : values) {
          assertThat(rows.next()).isTrue();
          assertThat(rows.getBigDecimal(1)).isEqualTo(value);
          assertThat(rows.getString(2)).isEqualTo(value.toPlainString());
        }
      }
    }
  }

  @Test
  void aLoadBelongsToTheOpenTransactionAndHoldsItsTableLock() throws SQLException {
    String table = client.table("n int, d decimal(38,0)");
    client.run("BEGIN TRAN");
    load(table, new Rows(50_000, 0, row -> new Object[] {row, null}), true);
    assertThat(client.one("SELECT COUNT(*), MAX(n) FROM " + table)).isEqualTo("50000|49999");
    assertThat(other.outcome("SET LOCK_TIMEOUT 0 SELECT * FROM " + table)).isEqualTo("!1222");
    assertThat(client.one("ROLLBACK SELECT COUNT(*) FROM " + table)).isEqualTo("0");
  }

  @Test
  void aNullTakesTheDefaultUnlessNullsAreKept() throws SQLException {
    String table = client.table("n int, d decimal(38,0) DEFAULT 7");
    load(table, new Rows(1, 0, row -> new Object[] {1, null}), true);
    load(table, new Rows(1, 0, row -> new Object[] {2, null}), false);
    assertThat(client.run("SELECT * FROM " + table + " ORDER BY n"))
        .containsExactly("1|null", "2|7");
  }

  @Test
  void textIsNarrowedAndPaddedForItsColumn() throws SQLException {
    String table = client.table("n int, d char(5)");
    load(table, new Rows(1, Rows.TEXT, row -> new Object[] {1, "é\0ŁЖ"}), true);
    assertThat(client.one("SELECT d FROM " + table)).isEqualTo("é\0L? ");
  }

  @Test
  void aRefusedRowFailsTheWholeLoad() throws SQLException {
    String table = client.table("n int CHECK (n <> 20000), d decimal(38,0)");
    assertThatThrownBy(
            () -> load(table, new Rows(50_000, 0, row -> new Object[] {row, null}), true))
        .isInstanceOfSatisfying(
            SQLException.class, failure -> assertThat(failure.getErrorCode()).isEqualTo(547));
    assertThat(client.one("SELECT COUNT(*) FROM " + table)).isEqualTo("0");
  }

  @Test
  void aLoadThatTheClientAbandonsLeavesNothing() throws SQLException {
    String table = client.table("n int, d decimal(38,0)");
    assertThatThrownBy(
            () ->
                load(
                    table,
                    new Rows(
                        50_000,
                        0,
                        row -> new Object[] {row == 30_000 ? "not a number" : row, null}),
                    true))
        .isInstanceOf(SQLException.class);
    assertThat(other.one("SELECT COUNT(*) FROM " + table)).isEqualTo("0");
  }

  private void load(String table, Rows rows, boolean keepNulls) throws SQLException {
    SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
    options.setTableLock(true);
    options.setCheckConstraints(true);
    options.setKeepNulls(keepNulls);
    try (SQLServerBulkCopy copy = new SQLServerBulkCopy(client.connection)) {
      copy.setBulkCopyOptions(options);
      copy.setDestinationTableName(table);
      copy.writeToServer(rows);
    }
  }

  /** Rows of an int and a decimal, or text if the scale is {@link #TEXT}. */
  private static final class Rows implements ISQLServerBulkData {
    private static final long serialVersionUID = 1;

    static final int TEXT = -1;

    private final int count;
    private final int scale;
    private final transient IntFunction<Object[]> row;
    private int position = -1;

    Rows(int count, int scale, IntFunction<Object[]> row) {
      this.count = count;
      this.scale = scale;
      this.row = row;
    }

    @Override
    public Set<Integer> getColumnOrdinals() {
      return new TreeSet<>(List.of(1, 2));
    }

    @Override
    public String getColumnName(int column) {
      return column == 1 ? "n" : "d";
    }

    @Override
    public int getColumnType(int column) {
      return column == 1 ? Types.INTEGER : scale == TEXT ? Types.NVARCHAR : Types.DECIMAL;
    }

    @Override
    public int getPrecision(int column) {
      return column == 1 ? 10 : scale == TEXT ? 4 : 38;
    }

    @Override
    public int getScale(int column) {
      return column == 1 ? 0 : Math.max(0, scale);
    }

    @Override
    public Object[] getRowData() {
      return row.apply(position);
    }

    @Override
    public boolean next() {
      return ++position < count;
    }
  }
}
