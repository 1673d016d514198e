package io.sealift.payload;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * One buffer of an Arrow vector, held in pages so that it grows without doubling or copying. Only
 * bytes that were put are ever written out.
 */
final class PagedBuffer {
  private static final byte[] ZEROS = new byte[4096];

  private final Supplier<ByteBuffer> freePages;
  private final List<ByteBuffer> pages = new ArrayList<>();
  private ByteBuffer page = ByteBuffer.allocate(0);
  private int size;

  /** Pages must be empty, little-endian, and a multiple of eight bytes long. */
  PagedBuffer(Supplier<ByteBuffer> freePages) {
    this.freePages = freePages;
  }

  int size() {
    return size;
  }

  void put(byte[] bytes, int offset, int length) {
    for (int done = 0; done < length; ) {
      int step = Math.min(length - done, page().remaining());
      page.put(bytes, offset + done, step);
      done += step;
    }
    size += length;
  }

  void putZeros(int length) {
    for (int done = 0; done < length; done += ZEROS.length) {
      put(ZEROS, 0, Math.min(length - done, ZEROS.length));
    }
  }

  /** Only for a buffer of nothing but ints, in which none can straddle two pages. */
  void putInt(int value) {
    page().putInt(value);
    size += Integer.BYTES;
  }

  /** Only for a buffer of nothing but longs. */
  void putLong(long value) {
    page().putLong(value);
    size += Long.BYTES;
  }

  List<ByteBuffer> content() {
    return pages.stream().map(filled -> filled.duplicate().flip()).toList();
  }

  /** Forgets the pages, which their supplier may then hand out again. */
  void clear() {
    pages.clear();
    page = ByteBuffer.allocate(0);
    size = 0;
  }

  private ByteBuffer page() {
    if (!page.hasRemaining()) {
      page = freePages.get();
      pages.add(page);
    }
    return page;
  }
}
