package io.sealift.payload;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.memory.RootAllocator;

/** The Arrow memory of one chunk. Its buffers must not be touched after {@link #close}. */
final class ArrowMemory implements AutoCloseable {
  // The JVM's limits do not count this memory, so in a container it needs a limit of its own.
  private static final long PROCESS_BYTES =
      Boolean.getBoolean("sealift.arrow.within-heap-size")
          ? Runtime.getRuntime().maxMemory()
          : Long.MAX_VALUE;

  // Arrow's own policy rounds up to a power of two, which can waste half of the limit.
  private static final BufferAllocator PROCESS =
      new RootAllocator(AllocationListener.NOOP, PROCESS_BYTES, size -> size);

  private final BufferAllocator allocator;
  private final List<ArrowBuf> buffers = new ArrayList<>();

  ArrowMemory(long limit) {
    this(PROCESS, limit);
  }

  ArrowMemory(BufferAllocator process, long limit) {
    allocator = process.newChildAllocator("chunk", 0, limit);
  }

  /** A little-endian buffer whose content is undefined. */
  ByteBuffer allocate(int bytes) {
    ArrowBuf buffer;
    try {
      buffer = allocator.buffer(bytes);
    } catch (OutOfMemoryException e) {
      if (allocator.getAllocatedMemory() + bytes > allocator.getLimit()) {
        throw e;
      }
      throw new SealiftException(
          Failure.retryable(
              ErrorCode.BUDGET_EXCEEDED,
              "A worker's chunks do not fit its memory. Raise its memory limit, or lower its"
                  + " threads or limits.max_arrow_buffer_bytes."));
    }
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
