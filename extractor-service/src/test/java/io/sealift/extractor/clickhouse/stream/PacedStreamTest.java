package io.sealift.extractor.clickhouse.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class PacedStreamTest {
  private final AtomicLong seconds = new AtomicLong();

  private PacedStream paced(InputStream server, long capacity) {
    return new PacedStream(
        server, capacity, () -> TimeUnit.SECONDS.toNanos(seconds.incrementAndGet()));
  }

  @Test
  void bytesKeepTheirOrderAndNoMoreThanTheCapacityIsReadAhead() throws IOException {
    Random random = new Random(1);
    byte[] bytes = new byte[500_000];
    random.nextBytes(bytes);
    ByteArrayInputStream server = new ByteArrayInputStream(bytes);
    ByteArrayOutputStream read = new ByteArrayOutputStream();

    try (PacedStream stream = paced(server, 10_007)) {
      while (read.size() < bytes.length) {
        stream.keepPace();
        assertThat(bytes.length - server.available() - read.size())
            .isEqualTo(Math.min(10_007, bytes.length - read.size()));
        read.writeBytes(stream.readNBytes(random.nextInt(15_000)));
      }
      assertThat(stream.read()).isEqualTo(-1);
    }
    assertThat(read.toByteArray()).isEqualTo(bytes);
  }

  @Test
  void aFailureWhileReadingAheadNeverTurnsIntoACleanEnd() throws IOException {
    InputStream failingOnce =
        new InputStream() {
          private int calls;

          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            if (++calls == 2) {
              throw new IOException("cut");
            }
            return calls == 1 ? 1 : -1;
          }

          @Override
          public int read() {
            throw new UnsupportedOperationException();
          }
        };

    try (PacedStream stream = paced(failingOnce, 100)) {
      stream.keepPace();
      stream.keepPace();

      assertThat(stream.read()).isZero();
      assertThatThrownBy(stream::read).hasMessage("cut");
      assertThatThrownBy(stream::read).hasMessage("cut");
    }
  }
}
