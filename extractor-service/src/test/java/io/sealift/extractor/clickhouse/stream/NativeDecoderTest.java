package io.sealift.extractor.clickhouse.stream;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.sealift.core.contract.Contract;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.manifest.Limits;
import io.sealift.core.port.PayloadStore;
import io.sealift.extractor.clickhouse.Spool;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NativeDecoderTest {
  private static final Limits SMALL = Sample.limits(1000, 256 * 1024, 128 * 1024);

  private static Sample strings(String type, int rows, String text) {
    Sample sample = new Sample(List.of("Int64", type));
    for (int i = 0; i < rows; i++) {
      sample.rows.add(List.of(Sample.number(i, 8, "" + i), Sample.string(text)));
    }
    return sample;
  }

  @ParameterizedTest
  @CsvSource({"1, 3", "3, 1", "4, 1", "2, 2"})
  void chunksHoldAtMostMaxRows(int maxRows, int chunks) {
    Sample sample = strings("String", 3, "");

    assertThat(sample.decode(sample.blocksOf(2), Sample.limits(maxRows, 9999, 99)).drafts)
        .hasSize(chunks)
        .allMatch(draft -> draft.rows() <= maxRows);
  }

  @ParameterizedTest
  @ValueSource(strings = {"String", "Nullable(String)"})
  void aRowMayTakeMaxRowBytesAndNoMore(String type) {
    Sample sample = strings(type, 2000, "");
    sample.rows.set(1500, List.of(Sample.number(0, 8, "0"), Sample.string("0123456789")));
    byte[] stream = sample.blocksOf(1400);

    assertThat(sample.decode(stream, Sample.limits(99, 9999, 18)).rowCount()).isEqualTo(2000);
    for (int limit : new int[] {17, 9}) {
      Failure failure =
          Spool.failureOf(() -> sample.decode(stream, Sample.limits(99, 9999, limit)));
      assertThat(failure.code()).isEqualTo(ErrorCode.BUDGET_EXCEEDED);
      assertThat(failure.message()).contains("Row 1501 ", "max_row_bytes");
    }
  }

  @Test
  void theNextChunkIsReadWhileOneIsBeingWritten() {
    Sample sample = strings("String", 6, "x");
    Contract contract = sample.contract(Sample.limits(2, 99_999, 99));
    CompletableFuture<Boolean> readOn = new CompletableFuture<>();
    InputStream rest =
        new ByteArrayInputStream(sample.block(3, 6)) {
          @Override
          public synchronized int read(byte[] bytes, int offset, int length) {
            readOn.complete(true);
            return super.read(bytes, offset, length);
          }
        };
    Spool waiting =
        new Spool(contract) {
          @Override
          public void accept(int rows, PayloadStore.Content content) {
            readOn.orTimeout(1, TimeUnit.MINUTES).join();
            super.accept(rows, content);
          }
        };

    Sample.decode(
        new SequenceInputStream(new ByteArrayInputStream(sample.block(0, 3)), rest),
        contract,
        waiting,
        () -> 0);

    assertThat(waiting.rows()).isEqualTo(sample.texts());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aChunkThatCannotBeWrittenFailsTheExtractionAndIsItsLast(int failing) {
    Sample sample = strings("String", 6, "x");
    Contract contract = sample.contract(Sample.limits(2, 99_999, 99));
    AtomicInteger offered = new AtomicInteger();
    Spool full =
        new Spool(contract) {
          @Override
          public void accept(int rows, PayloadStore.Content content) {
            if (offered.getAndIncrement() == failing) {
              throw new SealiftException(ErrorCode.STORE_FAILED, "The disk is full.");
            }
            super.accept(rows, content);
          }
        };

    Failure failure =
        Spool.failureOf(
            () ->
                Sample.decode(
                    new ByteArrayInputStream(sample.blocksOf(3)), contract, full, () -> 0));

    assertThat(failure.code()).isEqualTo(ErrorCode.STORE_FAILED);
    assertThat(offered).hasValue(failing + 1);
  }

  @Test
  void aHugeStringIsRefusedBeforeItsBytesArrive() {
    Sample sample = new Sample(List.of("String"));
    ByteArrayOutputStream length = new ByteArrayOutputStream();
    Sample.varint(length, 1L << 40);
    sample.rows.add(List.of(new Sample.Cell(length.toByteArray(), "")));

    assertThat(Spool.failureOf(() -> sample.decode(sample.blocksOf(1), SMALL)).code())
        .isEqualTo(ErrorCode.BUDGET_EXCEEDED);
  }

  @Test
  void aRowThatNoChunkCanHoldNamesTheLimits() {
    Sample sample = strings("String", 1, "x".repeat(5000));

    assertThat(
            Spool.failureOf(() -> sample.decode(sample.blocksOf(1), Sample.limits(9, 5000, 9999)))
                .message())
        .contains("Row 1 ", "max_ipc_file_bytes");
  }

  @Test
  void aBlockOfAHundredTimesTheLimitIsDecodedInLittleMemory() {
    Sample sample = strings("String", 256, "x".repeat(100_000));
    Contract contract = sample.contract(SMALL);
    InputStream stream = new ByteArrayInputStream(sample.blocksOf(256));
    Spool counting =
        new Spool(contract) {
          private long count;

          @Override
          public void accept(int rows, PayloadStore.Content content) {
            count += rows;
          }

          @Override
          public long rowCount() {
            return count;
          }
        };
    assertThat(sample.decode(sample.block(0, 9), SMALL).rows())
        .isEqualTo(sample.texts().subList(0, 9));
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = thread.getCurrentThreadAllocatedBytes();

    Sample.decode(stream, contract, counting, () -> 0);

    assertThat(thread.getCurrentThreadAllocatedBytes() - before).isLessThan(4 << 20);
    assertThat(counting.rowCount()).isEqualTo(256);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Int32          | UInt32
          Int32          | Nullable(Int32)
          String         | LowCardinality(String)
          Decimal(9, 2)  | Decimal(9, 3)
          DateTime64(3)  | DateTime64(6)
          Enum8('a' = 1) | Enum8('b' = 1)
          """)
  void theHeaderOfEveryBlockIsChecked(String admitted, String later) {
    Sample sample = new Sample(List.of(admitted));
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    stream.writeBytes(sample.block(0, 0));
    assertThat(sample.decode(stream.toByteArray(), SMALL).drafts).isEmpty();
    stream.writeBytes(new Sample(List.of(later)).block(0, 0));

    assertThat(Spool.failureOf(() -> sample.decode(stream.toByteArray(), SMALL)).code())
        .isEqualTo(ErrorCode.SCHEMA_DRIFT);
  }

  @Test
  void anEnumsNumberWithNoNameIsInvalid() {
    Sample sample = new Sample(List.of("Enum8('a' = 1)"));
    sample.rows.add(List.of(Sample.number(0, 1, "")));

    assertThat(Spool.failureOf(() -> sample.decode(sample.blocksOf(1), SMALL)).code())
        .isEqualTo(ErrorCode.VALUE_INVALID);
  }

  @Test
  void aValueThatLooksLikeAnErrorIsAValue() {
    Sample sample = strings("String", 2, "\r\n__exception__\r\nCode: 241. DB::Exception: no");

    assertThat(sample.decode(sample.blocksOf(1), SMALL).rows()).isEqualTo(sample.texts());
  }

  @Test
  void whileTheSpoolIsFullTheReplyIsStillReadButSlowly() {
    Sample sample = strings("String", 20_000, "x".repeat(200));
    Contract contract = sample.contract(SMALL);
    ByteArrayInputStream stream = new ByteArrayInputStream(sample.blocksOf(100));
    List<Integer> unreadEachSecond = new ArrayList<>();
    Spool spool =
        new Spool(contract) {
          @Override
          public boolean awaitRoom(Duration timeout) {
            return unreadEachSecond.size() == 10 || !unreadEachSecond.add(stream.available());
          }
        };

    Sample.decode(stream, contract, spool, () -> TimeUnit.SECONDS.toNanos(unreadEachSecond.size()));

    for (int second = 2; second < 10; second++) {
      assertThat(unreadEachSecond.get(second - 1) - unreadEachSecond.get(second))
          .isEqualTo(PacedStream.BYTES_PER_SECOND);
    }
    assertThat(spool.rows()).isEqualTo(sample.texts());
  }
}
