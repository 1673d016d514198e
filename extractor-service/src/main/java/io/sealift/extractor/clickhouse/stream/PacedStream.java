package io.sealift.extractor.clickhouse.stream;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The server's reply, which can be kept flowing while nobody wants its bytes: the server drops a
 * reader that stands still for 30 seconds. What is read ahead waits in a temporary file.
 */
final class PacedStream extends InputStream {
  /**
   * A blocked sender wakes only when a third of its socket buffer is free, which is over a megabyte
   * on Linux. This rate frees that several times in 30 seconds.
   */
  static final int BYTES_PER_SECOND = 256 * 1024;

  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

  private final InputStream server;
  private final long capacity;
  private final LongSupplier nanoTime;
  private final SpillFile file = new SpillFile();
  private final byte[] piece = new byte[16 * 1024];

  /** The file is a ring, and these count the bytes that went into it and out of it. */
  private long stored;

  private long taken;
  private long lastPace;
  private long receivedSincePace;
  private boolean ended;

  /** Kept because the driver's stream, once it has failed, goes on to report a clean end. */
  private @Nullable IOException failure;

  PacedStream(InputStream server, long capacity, LongSupplier nanoTime) {
    this.server = server;
    this.capacity = capacity;
    this.nanoTime = nanoTime;
    lastPace = nanoTime.getAsLong();
  }

  /** Reads ahead what the last second fell short by. A failure is thrown when its turn comes. */
  void keepPace() {
    long now = nanoTime.getAsLong();
    if (now - lastPace < SECOND) {
      return;
    }
    while (receivedSincePace < BYTES_PER_SECOND && stored - taken < capacity) {
      long at = stored % capacity;
      long room = Math.min(capacity - (stored - taken), capacity - at);
      int count = receive(piece, 0, (int) Math.min(piece.length, room));
      if (count < 0) {
        break;
      }
      file.write(at, piece, 0, count);
      stored += count;
    }
    lastPace = now;
    receivedSincePace = 0;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (taken < stored) {
      long at = taken % capacity;
      int count = (int) Math.min(length, Math.min(stored - taken, capacity - at));
      file.read(at, bytes, offset, count);
      taken += count;
      if (taken == stored) {
        taken = 0;
        stored = 0;
      }
      return count;
    }
    int count = receive(bytes, offset, length);
    if (failure != null) {
      throw failure;
    }
    return count;
  }

  @Override
  public int read() throws IOException {
    return read(piece, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(piece[0]);
  }

  private int receive(byte[] bytes, int offset, int length) {
    int count = -1;
    try {
      if (!ended) {
        count = server.read(bytes, offset, length);
      }
    } catch (IOException broken) {
      failure = broken;
    }
    ended = count < 0;
    receivedSincePace += Math.max(0, count);
    return count;
  }

  /** Leaves the server's stream open: closing that would read it to its end. */
  @Override
  public void close() {
    file.close();
  }
}
