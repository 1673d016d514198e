package io.sealift.store;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.SealiftException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * Reads one version of an object. Reading from start to end takes one request; a jump, or a broken
 * connection, takes another for the rest.
 */
final class S3Download implements SeekableByteChannel {
  private static final int TRIES = 3;
  private static final int STEP_BYTES = 64 * 1024;

  private final S3Client client;
  private final S3Location location;
  private final String key;
  private final long size;
  private final String tag;
  private @Nullable ResponseInputStream<GetObjectResponse> stream;
  private long position;
  private boolean open = true;

  S3Download(S3Client client, S3Location location, String key) {
    this.client = client;
    this.location = location;
    this.key = key;
    stream =
        client.getObject(request -> request.bucket(location.bucket()).key(location.object(key)));
    size = stream.response().contentLength();
    tag = stream.response().eTag();
  }

  @Override
  public int read(ByteBuffer target) throws IOException {
    if (!open) {
      throw new ClosedChannelException();
    }
    if (position >= size) {
      return -1;
    }
    for (int tries = 1; ; tries++) {
      try {
        int count = transfer(stream(), target);
        position += count;
        return count;
      } catch (IOException | SdkException failure) {
        disconnect();
        if (failure instanceof S3Exception answer
            && (answer.statusCode() == 404 || answer.statusCode() == 412)) {
          throw new SealiftException(
              ErrorCode.PAYLOAD_CORRUPT,
              location.url(key)
                  + " was deleted or replaced while it was read. Check what else writes to the"
                  + " bucket, and its lifecycle rules.");
        }
        if (tries == TRIES) {
          throw S3Failures.of("read", location.url(key), failure);
        }
      }
    }
  }

  private InputStream stream() {
    if (stream == null) {
      stream =
          client.getObject(
              request ->
                  request
                      .bucket(location.bucket())
                      .key(location.object(key))
                      .range("bytes=" + position + "-")
                      .ifMatch(tag));
    }
    return stream;
  }

  private static int transfer(InputStream source, ByteBuffer target) throws IOException {
    ByteBuffer landing =
        target.hasArray()
            ? target.slice()
            : ByteBuffer.allocate(Math.min(STEP_BYTES, target.remaining()));
    int count = source.read(landing.array(), landing.arrayOffset(), landing.remaining());
    if (count < 0) {
      // The JDK's client takes a connection that closes early for the end of the body.
      throw new EOFException();
    }
    if (target.hasArray()) {
      target.position(target.position() + count);
    } else {
      target.put(landing.limit(count));
    }
    return count;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public SeekableByteChannel position(long next) {
    if (next < 0) {
      throw new IllegalArgumentException("Not a position: " + next);
    }
    if (next != position) {
      disconnect();
      position = next;
    }
    return this;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public int write(ByteBuffer source) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long length) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public void close() {
    open = false;
    disconnect();
  }

  /** The JDK's client keeps the connection for the next request if little was left to read. */
  private void disconnect() {
    if (stream != null) {
      stream.abort();
      stream = null;
    }
  }
}
