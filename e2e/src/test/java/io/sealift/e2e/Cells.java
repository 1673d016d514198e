package io.sealift.e2e;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Reads the target's values as text that loses nothing: binary in hex, temporals in UTC. */
final class Cells {
  static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .appendPattern("HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .toFormatter(Locale.ROOT);

  private Cells() {}

  static List<List<String>> of(String query) throws SQLException {
    try (Connection connection = Databases.connect();
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getObject(column) == null ? null : text(result, column));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  static String text(LocalDateTime time) {
    return time.toLocalDate() + " " + TIME.format(time);
  }

  private static String text(ResultSet result, int column) throws SQLException {
    return switch (result.getMetaData().getColumnTypeName(column)) {
      case "real" -> Float.toString(result.getFloat(column));
      case "float" -> Double.toString(result.getDouble(column));
      case "decimal", "money", "smallmoney" -> result.getBigDecimal(column).toPlainString();
      case "binary", "varbinary" -> HexFormat.of().formatHex(result.getBytes(column));
      case "uniqueidentifier" -> result.getString(column).toLowerCase(Locale.ROOT);
      case "date" -> result.getObject(column, LocalDate.class).toString();
      case "time" -> TIME.format(result.getObject(column, LocalTime.class));
      case "datetime2", "datetime", "smalldatetime" ->
          text(result.getObject(column, LocalDateTime.class));
      case "datetimeoffset" ->
          text(
              result
                  .getObject(column, OffsetDateTime.class)
                  .withOffsetSameInstant(ZoneOffset.UTC)
                  .toLocalDateTime());
      default -> result.getString(column);
    };
  }
}
