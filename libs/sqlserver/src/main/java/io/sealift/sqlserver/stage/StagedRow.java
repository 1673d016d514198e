package io.sealift.sqlserver.stage;

import io.sealift.core.contract.SqlType;
import io.sealift.core.digest.RowDigester;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Feeds the cells of an attempt table to a digest, and notes what the gates will ask about. */
public final class StagedRow {
  private static final int LONGEST_NVARCHAR = 4000;
  private static final int NANOS_PER_TICK = 100;

  private final SqlType[] types;
  private final boolean[] holdsNull;
  private final boolean[] holdsPadding;
  private final boolean[] holdsNegativeZero;

  public StagedRow(List<SqlType> types) {
    this.types = types.toArray(SqlType[]::new);
    holdsNull = new boolean[types.size()];
    holdsPadding = new boolean[types.size()];
    holdsNegativeZero = new boolean[types.size()];
  }

  /** The server does what the driver does inexactly: decoding code pages and applying offsets. */
  public String selectList() {
    List<String> list = new ArrayList<>();
    for (int i = 0; i < types.length; i++) {
      String column = AttemptTable.column(i);
      if (StagedTypes.hasCodePage(types[i])) {
        int length = types[i].length() > LONGEST_NVARCHAR ? SqlType.MAX : types[i].length();
        list.add("CAST(" + column + " AS " + new SqlType(SqlType.Kind.NVARCHAR, length, 0) + ")");
      } else if (types[i].kind() == SqlType.Kind.DATETIMEOFFSET) {
        list.add("CAST(SWITCHOFFSET(" + column + ", '+00:00') AS datetime2(7))");
      } else {
        list.add(column);
      }
    }
    return String.join(", ", list);
  }

  public void digestCell(ResultSet row, int column, RowDigester digester) throws SQLException {
    SqlType type = types[column];
    Object value = read(row, column + 1, type);
    if (value == null) {
      holdsNull[column] = true;
      digester.nullCell();
      return;
    }
    switch (type.family()) {
      case INTEGER ->
          digester.integer(
              value instanceof Boolean bit ? (bit ? 1 : 0) : ((Number) value).longValue());
      case FLOAT -> {
        double number = ((Number) value).doubleValue();
        holdsNegativeZero[column] |= Double.compare(number, -0.0) == 0;
        digester.floating(number);
      }
      case DECIMAL -> digester.decimal((BigDecimal) value, type.scale());
      case TEXT -> {
        byte[] units = (byte[]) value;
        holdsPadding[column] |=
            units.length > 1 && units[units.length - 2] == ' ' && units[units.length - 1] == 0;
        digester.binary(units, 0, units.length);
      }
      case BINARY -> {
        byte[] bytes = (byte[]) value;
        holdsPadding[column] |= bytes.length > 0 && bytes[bytes.length - 1] == 0;
        digester.binary(bytes, 0, bytes.length);
      }
      case DATE -> digester.date(epochDay((LocalDateTime) value));
      case TIME -> digester.time(ticks((LocalDateTime) value));
      case DATETIME ->
          digester.dateTime(epochDay((LocalDateTime) value), ticks((LocalDateTime) value));
      case UUID -> {
        UUID uuid = (UUID) value;
        digester.uuid(uuid.getMostSignificantBits(), uuid.getLeastSignificantBits());
      }
    }
  }

  Findings findings() {
    return new Findings(marked(holdsNull), marked(holdsPadding), marked(holdsNegativeZero));
  }

  private static @Nullable Object read(ResultSet row, int ordinal, SqlType type)
      throws SQLException {
    return switch (type.family()) {
      case INTEGER, FLOAT, DECIMAL, BINARY -> row.getObject(ordinal);
      // Text is always selected as UTF-16LE, which is what the digest takes, so it need not be
      // decoded.
      case TEXT -> row.getBytes(ordinal);
      // The only temporal class that the driver fills without a calendar or a zone.
      case DATE, TIME, DATETIME -> row.getObject(ordinal, LocalDateTime.class);
      case UUID -> row.getObject(ordinal, UUID.class);
    };
  }

  private static int epochDay(LocalDateTime value) {
    return (int) value.toLocalDate().toEpochDay();
  }

  private static long ticks(LocalDateTime value) {
    return value.toLocalTime().toNanoOfDay() / NANOS_PER_TICK;
  }

  private static Set<Integer> marked(boolean[] marks) {
    return IntStream.range(0, marks.length)
        .filter(i -> marks[i])
        .boxed()
        .collect(Collectors.toSet());
  }
}
