package io.sealift.extractor.clickhouse.stream;

import io.sealift.core.contract.WireType;
import io.sealift.extractor.clickhouse.sql.ClickHouseType;
import io.sealift.payload.VectorBuilder;
import io.sealift.payload.WireSchema;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Fixed-width values, which are copied as they are or widened. */
final class FixedDecoder extends ColumnDecoder {
  private final int width;
  private final boolean widened;
  private final boolean signed;
  private final ByteBuffer narrow;
  private final ByteBuffer wide;

  FixedDecoder(ClickHouseType type) {
    super(type);
    width = type.encoding().width();
    widened = width != WireSchema.width(type.wire());
    signed = type.wire().kind() == WireType.Kind.TIME;
    narrow = ByteBuffer.allocate(widened ? SLICE_ROWS * width : 0).order(ByteOrder.LITTLE_ENDIAN);
    wide = ByteBuffer.allocate(2 * narrow.capacity()).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  void copyValues(int from, int to, VectorBuilder vector) throws IOException {
    int count = to - from;
    if (widened) {
      values.read(narrow.array(), count * width);
      widen(count);
      vector.write(wide.array(), 0, 2 * count * width);
    } else {
      values.copyTo(vector, (long) count * width);
    }
    vector.endValues(count);
  }

  private void widen(int count) {
    if (width == Short.BYTES) {
      for (int i = 0; i < count; i++) {
        wide.putInt(i * Integer.BYTES, narrow.getChar(i * Short.BYTES));
      }
    } else {
      long mask = signed ? -1 : 0xFFFF_FFFFL;
      for (int i = 0; i < count; i++) {
        wide.putLong(i * Long.BYTES, narrow.getInt(i * Integer.BYTES) & mask);
      }
    }
  }

  @Override
  void skipValues(int count) throws IOException {
    values.skip((long) count * width);
  }
}
