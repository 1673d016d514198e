package io.sealift.payload;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** The Arrow memory of one chunk. Its buffers must not be touched after {@link #close}. */
final class ArrowMemory implements AutoCloseable {
  private final BufferAllocator allocator;
  private final List<ArrowBuf> buffers = new ArrayList<>();

  ArrowMemory(long limit) {
    // Arrow's own policy rounds up to a power of two, which can waste half of the limit.
    allocator = new RootAllocator(AllocationListener.NOOP, limit, size -> size);
  }

  /** A little-endian buffer whose content is undefined. */
  ByteBuffer allocate(int bytes) {
    ArrowBuf buffer = allocator.buffer(bytes);
    buffers.add(buffer);
    return buffer.nioBuffer(0, bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  long peak() {
    return allocator.getPeakMemoryAllocation();
  }

  @Override
  public void close() {
    buffers.forEach(ArrowBuf::close);
    buffers.clear();
    allocator.close();
  }
}
