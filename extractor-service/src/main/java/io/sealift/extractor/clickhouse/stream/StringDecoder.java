package io.sealift.extractor.clickhouse.stream;

import io.sealift.extractor.clickhouse.sql.ClickHouseType;
import io.sealift.payload.VectorBuilder;
import java.io.IOException;

/** Strings, each behind its length. No length ever decides an allocation. */
final class StringDecoder extends ColumnDecoder {
  private final long longest;

  /** Runs a slice ahead of {@link #values}, to learn the lengths. */
  private Input scout = values;

  StringDecoder(ClickHouseType type, long maxRowBytes) {
    super(type);
    // A long string under a NULL is no part of its row, so those columns wait to be measured.
    longest = type.nullable() ? Long.MAX_VALUE : maxRowBytes;
  }

  @Override
  int scanValues(Input block, int rows) throws IOException {
    for (int row = 0; row < rows; row++) {
      long length = block.varint();
      if (length > longest) {
        return row;
      }
      block.skip(length);
    }
    return rows;
  }

  @Override
  void open(BlockBuffer block, int inputs) {
    super.open(block, inputs);
    scout = openValues(block, inputs);
  }

  @Override
  void measure(int rows, long[] variableBytes) throws IOException {
    super.measure(rows, variableBytes);
    for (int row = 0; row < rows; row++) {
      long length = scout.varint();
      scout.skip(length);
      if (nulls[row] == 0) {
        variableBytes[row] += length;
      }
    }
  }

  @Override
  void copyValues(int from, int to, VectorBuilder vector) throws IOException {
    for (int row = from; row < to; row++) {
      values.copyTo(vector, values.varint());
      vector.endVariableValue();
    }
  }

  @Override
  void skipValues(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      values.skip(values.varint());
    }
  }
}
