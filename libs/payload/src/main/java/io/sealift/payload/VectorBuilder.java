package io.sealift.payload;

import io.sealift.core.contract.ColumnContract;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The Arrow vector of one column, filled in runs: {@link #write} the bytes of values and then end
 * them, or append NULLs. The rows must have been reserved with {@link ChunkBuilder#reserve}.
 */
public final class VectorBuilder {
  private final int width;
  private final boolean nullable;
  private final PagedBuffer validity;
  private final PagedBuffer offsets;
  private final PagedBuffer values;

  /** The validity of the rows that do not fill a long yet. */
  private long pendingBits;

  private int rows;
  private int nulls;

  VectorBuilder(ColumnContract column, Supplier<ByteBuffer> freePages) {
    width = WireSchema.width(column.wire());
    nullable = column.sourceNullable();
    validity = new PagedBuffer(freePages);
    offsets = new PagedBuffer(freePages);
    values = new PagedBuffer(freePages);
  }

  /** Adds the bytes of several fixed-width values, of one value, or of a part of one. */
  public void write(byte[] bytes, int offset, int length) {
    values.put(bytes, offset, length);
  }

  /** Ends the fixed-width values that were written. */
  public void endValues(int count) {
    mark(count, true);
  }

  /** Ends the one variable-width value that was written. */
  public void endVariableValue() {
    offsets.putInt(values.size());
    mark(1, true);
  }

  public void appendNulls(int count) {
    if (width == WireSchema.VARIABLE) {
      for (int i = 0; i < count; i++) {
        offsets.putInt(values.size());
      }
    } else {
      values.putZeros(count * width);
    }
    nulls += count;
    mark(count, false);
  }

  private void mark(int count, boolean present) {
    if (!nullable) {
      rows += count;
      return;
    }
    for (int left = count; left > 0; ) {
      int used = rows % Long.SIZE;
      int step = Math.min(left, Long.SIZE - used);
      if (present) {
        pendingBits |= (-1L >>> (Long.SIZE - step)) << used;
      }
      rows += step;
      left -= step;
      if (rows % Long.SIZE == 0) {
        validity.putLong(pendingBits);
        pendingBits = 0;
      }
    }
  }

  /** A view of the vector, which must hold exactly {@code expectedRows}. */
  IpcFile.Vector content(int expectedRows) {
    if (rows != expectedRows
        || (nulls > 0 && !nullable)
        || (width != WireSchema.VARIABLE && values.size() != (long) rows * width)) {
      throw new IllegalStateException("A vector does not hold the rows that were reserved.");
    }
    List<ByteBuffer> bits = new ArrayList<>(validity.content());
    if (nullable && rows % Long.SIZE != 0) {
      bits.add(
          ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(0, pendingBits));
    }
    if (width != WireSchema.VARIABLE) {
      return new IpcFile.Vector(nulls, List.of(bits, values.content()));
    }
    List<ByteBuffer> bounds = new ArrayList<>(List.of(ByteBuffer.allocate(Integer.BYTES)));
    bounds.addAll(offsets.content());
    return new IpcFile.Vector(nulls, List.of(bits, bounds, values.content()));
  }

  void clear() {
    validity.clear();
    offsets.clear();
    values.clear();
    pendingBits = 0;
    rows = 0;
    nulls = 0;
  }
}
