package io.sealift.sqlserver.stage;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import io.sealift.core.chunk.Rows;
import io.sealift.core.contract.SqlType;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A chunk's rows in the forms that the driver's bulk copy sends unchanged. */
public final class BulkRows implements ISQLServerBulkData {
  private static final long serialVersionUID = 1;
  private static final int UUID_LENGTH = 36;

  private record Column(int jdbcType, int precision, int scale, Supplier<Object> value) {}

  private final transient Rows rows;
  private final transient Column[] columns;
  private final transient @Nullable Object[] row;
  private transient @Nullable RuntimeException failure;

  public BulkRows(Rows rows, List<SqlType> types) {
    this.rows = rows;
    columns = new Column[types.size()];
    Arrays.setAll(columns, index -> column(rows, index, types.get(index)));
    row = new Object[columns.length];
  }

  private static Column column(Rows rows, int index, SqlType type) {
    int length = type.length() == SqlType.MAX ? Integer.MAX_VALUE : type.length();
    return switch (type.kind()) {
      case BIT -> new Column(Types.BIT, 0, 0, () -> rows.integer(index) != 0);
      case TINYINT -> new Column(Types.TINYINT, 0, 0, () -> (short) rows.integer(index));
      case SMALLINT -> new Column(Types.SMALLINT, 0, 0, () -> (short) rows.integer(index));
      case INT -> new Column(Types.INTEGER, 0, 0, () -> (int) rows.integer(index));
      case BIGINT -> new Column(Types.BIGINT, 0, 0, () -> rows.integer(index));
      case REAL -> new Column(Types.REAL, 0, 0, () -> (float) rows.floating(index));
      case FLOAT -> new Column(Types.DOUBLE, 0, 0, () -> rows.floating(index));
      case DECIMAL -> new Column(Types.DECIMAL, length, type.scale(), () -> rows.decimal(index));
      case SMALLMONEY -> new Column(Types.DECIMAL, 10, type.scale(), () -> rows.decimal(index));
      case MONEY -> new Column(Types.DECIMAL, 19, type.scale(), () -> rows.decimal(index));
      // As VARCHAR the driver would put a question mark for what it cannot encode.
      case CHAR, VARCHAR, NCHAR, NVARCHAR ->
          new Column(Types.NVARCHAR, length, 0, () -> rows.text(index));
      case BINARY, VARBINARY -> new Column(Types.VARBINARY, length, 0, () -> rows.binary(index));
      case DATE -> temporal(type, text -> text.format(rows.epochDay(index), 0));
      case TIME -> temporal(type, text -> text.format(0, rows.ticks(index)));
      case SMALLDATETIME, DATETIME, DATETIME2, DATETIMEOFFSET ->
          temporal(type, text -> text.format(rows.epochDay(index), rows.ticks(index)));
      case UNIQUEIDENTIFIER ->
          new Column(Types.CHAR, UUID_LENGTH, 0, () -> rows.uuid(index).toString());
    };
  }

  private static Column temporal(SqlType type, Function<TemporalText, String> value) {
    TemporalText text = new TemporalText(type);
    return new Column(Types.VARCHAR, text.length(), 0, () -> value.apply(text));
  }

  /** Throws what the payload threw, which the driver has only seen as an SQLException. */
  void rethrowFailure() {
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public boolean next() throws SQLException {
    try {
      if (!rows.next()) {
        return false;
      }
      for (int i = 0; i < columns.length; i++) {
        row[i] = rows.isNull(i) ? null : columns[i].value().get();
      }
      return true;
    } catch (RuntimeException e) {
      failure = e;
      throw new SQLException("The payload could not be read", e);
    }
  }

  @Override
  public @Nullable Object[] getRowData() {
    return row;
  }

  @Override
  public Set<Integer> getColumnOrdinals() {
    return IntStream.rangeClosed(1, columns.length)
        .boxed()
        .collect(Collectors.toCollection(TreeSet::new));
  }

  @Override
  public String getColumnName(int ordinal) {
    return AttemptTable.column(ordinal - 1);
  }

  @Override
  public int getColumnType(int ordinal) {
    return columns[ordinal - 1].jdbcType();
  }

  @Override
  public int getPrecision(int ordinal) {
    return columns[ordinal - 1].precision();
  }

  @Override
  public int getScale(int ordinal) {
    return columns[ordinal - 1].scale();
  }
}
