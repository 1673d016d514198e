package io.sealift.store;

import io.sealift.core.digest.Fingerprint;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.security.MessageDigest;
import java.util.HexFormat;

/** Gathers small writes and hashes the very bytes that it passes on. */
final class HashingChannel implements WritableByteChannel {
  private final WritableByteChannel target;
  private final MessageDigest sha256 = Fingerprint.sha256();
  private final byte[] bytes = new byte[256 * 1024];
  private int size;

  HashingChannel(WritableByteChannel target) {
    this.target = target;
  }

  @Override
  public int write(ByteBuffer source) throws IOException {
    int total = source.remaining();
    while (source.hasRemaining()) {
      int step = Math.min(source.remaining(), bytes.length - size);
      source.get(bytes, size, step);
      size += step;
      if (size == bytes.length) {
        flush();
      }
    }
    return total;
  }

  /** Writes what is left and returns the SHA-256 of everything, in hex. */
  String finish() throws IOException {
    flush();
    return HexFormat.of().formatHex(sha256.digest());
  }

  private void flush() throws IOException {
    sha256.update(bytes, 0, size);
    ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, size);
    while (buffer.hasRemaining()) {
      target.write(buffer);
    }
    size = 0;
  }

  @Override
  public boolean isOpen() {
    return target.isOpen();
  }

  /** Leaves the target open: its owner has yet to make it durable. */
  @Override
  public void close() {}
}
