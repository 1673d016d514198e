package io.sealift.extractor.clickhouse.stream;

import io.sealift.extractor.clickhouse.sql.ClickHouseType;
import io.sealift.payload.VectorBuilder;
import java.io.IOException;

/**
 * Decodes one column of each block in three steps. {@link #scan} finds its end as the block
 * arrives. Then, a slice of rows at a time, {@link #measure} tells what the rows will take, and
 * {@link #copy} moves those that a chunk has made room for.
 */
abstract sealed class ColumnDecoder permits FixedDecoder, StringDecoder, EnumDecoder {
  static final int SLICE_ROWS = 1024;

  /** The most inputs that a column opens on a block. */
  static final int INPUTS = 3;

  private static final Input NOTHING =
      new Input(new byte[0], 0, 0) {
        @Override
        void refill() {
          throw new IllegalStateException("No block is open.");
        }
      };

  final ClickHouseType type;

  /** For each row of the slice, not zero if it is NULL. A value is sent under a NULL too. */
  final byte[] nulls = new byte[SLICE_ROWS];

  Input values = NOTHING;
  private Input nullMap = NOTHING;
  private long nullMapAt;
  private long valuesAt;

  ColumnDecoder(ClickHouseType type) {
    this.type = type;
  }

  static ColumnDecoder of(ClickHouseType type, long maxRowBytes) {
    if (!type.encoding().labels().isEmpty()) {
      return new EnumDecoder(type);
    }
    return type.encoding().width() == 0
        ? new StringDecoder(type, maxRowBytes)
        : new FixedDecoder(type);
  }

  /** Returns {@code rows}, or else the first row whose value alone is more than a row may take. */
  final int scan(BlockBuffer block, int rows) throws IOException {
    nullMapAt = block.offset();
    if (type.nullable()) {
      block.skip(rows);
    }
    valuesAt = block.offset();
    return scanValues(block, rows);
  }

  int scanValues(Input block, int rows) throws IOException {
    block.skip((long) rows * type.encoding().width());
    return rows;
  }

  void open(BlockBuffer block, int inputs) {
    if (type.nullable()) {
      nullMap = block.from(nullMapAt, inputs);
    }
    values = openValues(block, inputs);
  }

  final Input openValues(BlockBuffer block, int inputs) {
    return block.from(valuesAt, inputs);
  }

  /** Begins the next slice, and adds each row's variable-width bytes to {@code variableBytes}. */
  void measure(int rows, long[] variableBytes) throws IOException {
    if (type.nullable()) {
      nullMap.read(nulls, rows);
    }
  }

  /** Appends the slice's next rows. What stands under a NULL is left behind. */
  final void copy(int from, int to, VectorBuilder vector) throws IOException {
    for (int start = from; start < to; ) {
      boolean present = nulls[start] == 0;
      int end = type.nullable() ? start + 1 : to;
      while (end < to && (nulls[end] == 0) == present) {
        end++;
      }
      if (present) {
        copyValues(start, end, vector);
      } else {
        skipValues(end - start);
        vector.appendNulls(end - start);
      }
      start = end;
    }
  }

  abstract void copyValues(int from, int to, VectorBuilder vector) throws IOException;

  abstract void skipValues(int count) throws IOException;
}
