package io.sealift.bench.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealift.core.digest.Fingerprint;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;

/**
 * All rows of a table, in any order: their number and 128 bits of the sum of their hashes. A row is
 * hashed in ClickHouse's RowBinary, so that this shares no decoder or encoding with the product.
 */
public record Contents(long rows, long high, long low) {
  private static final int LONGEST_ROW = 1 << 16;

  public static Contents ofRowBinary(Workload workload, InputStream stream) throws IOException {
    DataInputStream input = new DataInputStream(new BufferedInputStream(stream, LONGEST_ROW));
    List<Column> columns = workload.columns();
    Sum sum = new Sum();
    // A row starts with its key, which cannot be NULL.
    while (input.readNBytes(sum.row.array(), 0, Long.BYTES) > 0) {
      sum.row.position(Long.BYTES);
      for (int i = 1; i < columns.size(); i++) {
        Column column = columns.get(i);
        if (column.nullable() && !copyPresence(input, sum.row)) {
          continue;
        }
        int length = column.kind().width;
        if (length == 0) {
          length = varint(input);
          sum.row.putInt(length);
        }
        input.readFully(sum.row.array(), sum.row.position(), length);
        sum.row.position(sum.row.position() + length);
      }
      sum.endRow();
    }
    return sum.total;
  }

  public static Contents ofResult(Workload workload, ResultSet result) throws SQLException {
    List<Column> columns = workload.columns();
    Sum sum = new Sum();
    while (result.next()) {
      for (Column column : columns) {
        int ordinal = column.position() + 1;
        boolean temporal = column.kind() == Kind.DATE || column.kind() == Kind.TIMESTAMP;
        Object value =
            temporal ? result.getObject(ordinal, LocalDateTime.class) : result.getObject(ordinal);
        if (column.nullable() || value == null) {
          sum.row.put((byte) (value == null ? 1 : 0));
        }
        if (value != null) {
          put(column.kind(), value, sum.row);
        }
      }
      sum.endRow();
    }
    return sum.total;
  }

  private static void put(Kind kind, Object value, ByteBuffer row) {
    switch (kind) {
      case INT -> row.putInt((Integer) value);
      case BIGINT -> row.putLong((Long) value);
      case FLOAT -> row.putDouble((Double) value);
      case DECIMAL -> row.putLong(((BigDecimal) value).unscaledValue().longValueExact());
      case LONG_DECIMAL -> {
        BigInteger unscaled = ((BigDecimal) value).unscaledValue();
        row.putLong(unscaled.longValue()).putLong(unscaled.shiftRight(Long.SIZE).longValue());
      }
      case DATE -> row.putShort((short) ((LocalDateTime) value).toLocalDate().toEpochDay());
      case TIMESTAMP ->
          row.putInt(Math.toIntExact(((LocalDateTime) value).toEpochSecond(ZoneOffset.UTC)));
      case ASCII, UNICODE -> {
        byte[] bytes = ((String) value).getBytes(UTF_8);
        row.putInt(bytes.length).put(bytes);
      }
    }
  }

  private static boolean copyPresence(DataInputStream input, ByteBuffer row) throws IOException {
    byte flag = input.readByte();
    row.put(flag);
    return flag == 0;
  }

  private static int varint(DataInputStream input) throws IOException {
    byte next = input.readByte();
    return next >= 0 ? next : (next & 0x7F) | (varint(input) << 7);
  }

  private static final class Sum {
    final ByteBuffer row = ByteBuffer.allocate(LONGEST_ROW).order(ByteOrder.LITTLE_ENDIAN);
    private final MessageDigest sha256 = Fingerprint.sha256();
    Contents total = new Contents(0, 0, 0);

    void endRow() {
      sha256.update(row.flip());
      row.clear();
      ByteBuffer hash = ByteBuffer.wrap(sha256.digest());
      total = new Contents(total.rows + 1, total.high + hash.getLong(), total.low + hash.getLong());
    }
  }
}
