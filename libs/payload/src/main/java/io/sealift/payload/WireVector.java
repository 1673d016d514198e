package io.sealift.payload;

import io.sealift.core.contract.ColumnContract;
import java.nio.ByteBuffer;
import java.util.Iterator;

/** One column of a loaded chunk, as the source delivered it. */
final class WireVector {
  private final int width;
  private final boolean nullable;
  private final ByteBuffer validity;
  private final ByteBuffer offsets;
  private final ByteBuffer values;

  /** Takes the column's buffers, and throws unless they hold {@code rows} values. */
  WireVector(ColumnContract column, int rows, Iterator<ByteBuffer> buffers) {
    width = WireSchema.width(column.wire());
    validity = buffers.next();
    offsets = width == WireSchema.VARIABLE ? buffers.next() : ByteBuffer.allocate(0);
    values = buffers.next();
    // In Arrow, a vector with no validity buffer has no NULLs.
    nullable = validity.hasRemaining();
    boolean sound = !nullable || (long) validity.limit() * Byte.SIZE >= rows;
    if (width == WireSchema.VARIABLE) {
      sound &= start(0) == 0 && start(rows) <= values.limit();
      for (int row = 0; row < rows; row++) {
        sound &= start(row) <= start(row + 1);
      }
    } else {
      sound &= (long) rows * width <= values.limit();
    }
    if (!sound) {
      throw new IllegalArgumentException("A vector's buffers do not hold its rows.");
    }
  }

  int width() {
    return width;
  }

  boolean isNull(int row) {
    return nullable && (validity.get(row >>> 3) & (1 << (row & 7))) == 0;
  }

  /** A value of up to eight bytes, with its sign extended. */
  long signed(int row) {
    return switch (width) {
      case Byte.BYTES -> values.get(row);
      case Short.BYTES -> values.getShort(row * Short.BYTES);
      case Integer.BYTES -> values.getInt(row * Integer.BYTES);
      default -> values.getLong(row * Long.BYTES);
    };
  }

  /** A value of up to eight bytes, with zeros above it. */
  long unsigned(int row) {
    return signed(row) & (-1L >>> (Long.SIZE - width * Byte.SIZE));
  }

  /** Eight bytes of a longer value. */
  long word(int row, int index) {
    return values.getLong(row * width + index * Long.BYTES);
  }

  int length(int row) {
    return width == WireSchema.VARIABLE ? start(row + 1) - start(row) : width;
  }

  void copy(int row, byte[] target) {
    values.get(start(row), target, 0, length(row));
  }

  private int start(int row) {
    return width == WireSchema.VARIABLE ? offsets.getInt(row * Integer.BYTES) : row * width;
  }
}
