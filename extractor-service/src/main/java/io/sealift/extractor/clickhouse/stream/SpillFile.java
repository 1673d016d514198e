package io.sealift.extractor.clickhouse.stream;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * A private temporary file, made on first use. It loses its name as it is opened, so not even a
 * crash leaves rows behind.
 */
final class SpillFile implements AutoCloseable {
  /** The JDK keeps a native buffer as large as the largest transfer that a thread has made. */
  private static final int LARGEST_TRANSFER = 256 * 1024;

  private @Nullable FileChannel channel;

  void write(long at, byte[] bytes, int offset, int length) {
    try {
      for (int done = 0; done < length; ) {
        done += channel().write(piece(bytes, offset + done, length - done), at + done);
      }
    } catch (IOException failure) {
      throw failed(failure);
    }
  }

  void read(long at, byte[] bytes, int offset, int length) {
    try {
      for (int done = 0; done < length; ) {
        int count = channel().read(piece(bytes, offset + done, length - done), at + done);
        if (count < 0) {
          throw new EOFException();
        }
        done += count;
      }
    } catch (IOException failure) {
      throw failed(failure);
    }
  }

  @Override
  public void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException failure) {
      throw failed(failure);
    }
  }

  private static ByteBuffer piece(byte[] bytes, int offset, int length) {
    return ByteBuffer.wrap(bytes, offset, Math.min(length, LARGEST_TRANSFER));
  }

  private FileChannel channel() throws IOException {
    if (channel == null) {
      channel =
          FileChannel.open(
              Files.createTempFile("sealift-", ".spill"), READ, WRITE, DELETE_ON_CLOSE);
    }
    return channel;
  }

  private static SealiftException failed(IOException failure) {
    return new SealiftException(
        Failure.retryable(
            ErrorCode.STORE_FAILED,
            "The extractor cannot use its temporary directory (%s). Check the space and permissions of %s."
                .formatted(failure, System.getProperty("java.io.tmpdir"))));
  }
}
