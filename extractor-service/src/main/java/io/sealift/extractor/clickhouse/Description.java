package io.sealift.extractor.clickhouse;

import io.sealift.core.digest.Fingerprint;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.manifest.TableName;
import io.sealift.extractor.clickhouse.sql.Lexer;
import io.sealift.extractor.clickhouse.sql.Sql;
import java.util.List;

/** A table and its columns, at one moment. */
record Description(Table table, List<Column> columns) {
  /**
   * One column, as DESCRIBE gives it.
   *
   * @param filling empty, DEFAULT, MATERIALIZED, ALIAS or EPHEMERAL
   */
  record Column(String name, String type, String filling, String expression) {}

  static Description read(Session session, TableName name) {
    List<Column> columns =
        session.rows("DESCRIBE TABLE " + Sql.table(name)).stream()
            .map(row -> new Column(field(row, 0), field(row, 1), field(row, 2), field(row, 3)))
            // These exist only during an insert.
            .filter(column -> !column.filling().equals("EPHEMERAL"))
            .toList();
    Table table =
        Table.find(session, name)
            .orElseThrow(
                () ->
                    new SealiftException(
                        ErrorCode.SOURCE_DENIED,
                        ("The engine of %s is unknown, because system.tables does not show the"
                                + " table to this user. Grant SHOW TABLES on it.")
                            .formatted(name)));
    return new Description(table, columns);
  }

  /** Where its format is not pinned, DESCRIBE may give fewer fields. */
  private static String field(List<String> row, int index) {
    return index < row.size() ? row.get(index) : "";
  }

  List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  String fingerprint() {
    Fingerprint fingerprint = new Fingerprint().add(table.engine(), table.sortingKey());
    fingerprint.add(table.isView() ? Lexer.join(table.definition()) : null);
    for (Column column : columns) {
      fingerprint.add(column.name(), column.type(), column.filling(), column.expression());
    }
    return fingerprint.hex();
  }
}
