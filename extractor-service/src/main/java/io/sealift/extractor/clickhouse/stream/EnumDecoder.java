package io.sealift.extractor.clickhouse.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealift.extractor.clickhouse.sql.ClickHouseType;
import io.sealift.payload.VectorBuilder;
import java.io.IOException;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;

/** An enum's numbers, which become its names. */
final class EnumDecoder extends ColumnDecoder {
  private final int width;
  private final int[] numbers;
  private final byte[][] names;
  private final byte[] sent;

  /** For each row of the slice, an index into {@link #names}. */
  private final int[] members = new int[SLICE_ROWS];

  EnumDecoder(ClickHouseType type) {
    super(type);
    width = type.encoding().width();
    SortedMap<Integer, String> labels = new TreeMap<>(type.encoding().labels());
    numbers = labels.keySet().stream().mapToInt(Integer::intValue).toArray();
    names = labels.values().stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new);
    sent = new byte[SLICE_ROWS * width];
  }

  @Override
  void measure(int rows, long[] variableBytes) throws IOException {
    super.measure(rows, variableBytes);
    values.read(sent, rows * width);
    for (int row = 0; row < rows; row++) {
      if (nulls[row] == 0) {
        int number =
            width == 1 ? sent[row] : (sent[2 * row + 1] << 8) | Byte.toUnsignedInt(sent[2 * row]);
        members[row] = Arrays.binarySearch(numbers, number);
        if (members[row] < 0) {
          throw new UnnamedMemberException(row);
        }
        variableBytes[row] += names[members[row]].length;
      }
    }
  }

  @Override
  void copyValues(int from, int to, VectorBuilder vector) {
    for (int row = from; row < to; row++) {
      byte[] name = names[members[row]];
      vector.write(name, 0, name.length);
      vector.endVariableValue();
    }
  }

  /** The slice's numbers were all read when it was measured. */
  @Override
  void skipValues(int count) {}

  /** A row of the slice holds a number that the type has no name for. */
  static final class UnnamedMemberException extends IOException {
    private static final long serialVersionUID = 1;

    final int row;

    UnnamedMemberException(int row) {
      this.row = row;
    }
  }
}
