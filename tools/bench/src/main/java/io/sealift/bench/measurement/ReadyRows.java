package io.sealift.bench.measurement;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import io.sealift.sqlserver.stage.BulkRows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A chunk whose every value is already the object that the driver sends. */
final class ReadyRows implements ISQLServerBulkData {
  private static final long serialVersionUID = 1;

  private final BulkRows columns;
  private final transient List<Object[]> rows = new ArrayList<>();
  private int position = -1;

  ReadyRows(BulkRows source) throws SQLException {
    columns = source;
    while (source.next()) {
      rows.add(source.getRowData().clone());
    }
  }

  @Override
  public boolean next() {
    return ++position < rows.size();
  }

  @Override
  public Object[] getRowData() {
    return rows.get(position);
  }

  @Override
  public Set<Integer> getColumnOrdinals() {
    return columns.getColumnOrdinals();
  }

  @Override
  public String getColumnName(int ordinal) {
    return columns.getColumnName(ordinal);
  }

  @Override
  public int getColumnType(int ordinal) {
    return columns.getColumnType(ordinal);
  }

  @Override
  public int getPrecision(int ordinal) {
    return columns.getPrecision(ordinal);
  }

  @Override
  public int getScale(int ordinal) {
    return columns.getScale(ordinal);
  }
}
