package io.sealift.extractor.clickhouse.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.sealift.core.contract.Contract;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.manifest.Limits;
import io.sealift.extractor.clickhouse.Spool;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class NativeDecoderPropertiesTest {
  private static final Limits SMALL = Sample.limits(500, 64 * 1024, 8 * 1024);

  @Property(seed = "1", tries = 200)
  void everyValueOfEveryTypeArrivesExactly(@ForAll Random random) {
    Sample sample = Sample.random(random, 1500);
    Limits limits = Sample.limits(1 + random.nextInt(2000), 8000 + random.nextInt(99_000), 4000);

    Spool spool = sample.decode(sample.blocksOf(1 + random.nextInt(1500)), limits);

    assertThat(spool.rows()).isEqualTo(sample.texts());
  }

  /** The larger blocks here do not fit into the decoder's memory. */
  @Property(seed = "2", tries = 30)
  void chunksDoNotDependOnBlocksOrOnHowTheBytesArrive(@ForAll Random random) {
    Sample sample = Sample.random(random, 8000);
    Contract contract = sample.contract(SMALL);
    Spool dripped = new Spool(contract);
    InputStream dripping =
        new ByteArrayInputStream(sample.blocksOf(3000)) {
          @Override
          public synchronized int read(byte[] bytes, int offset, int length) {
            return super.read(bytes, offset, Math.min(length, 1 + random.nextInt(50)));
          }
        };

    Sample.decode(dripping, contract, dripped, () -> 0);

    assertThat(dripped.drafts)
        .isEqualTo(sample.decode(sample.blocksOf(1), SMALL).drafts)
        .isEqualTo(sample.decode(sample.blocksOf(8000), SMALL).drafts);
  }

  @Property(seed = "3", tries = 500)
  void aStreamThatIsCutInsideABlockNeverEnds(@ForAll Random random) {
    Sample sample = Sample.random(random, 50);
    byte[] block = sample.blocksOf(50);
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    stream.writeBytes(block);
    stream.write(block, 0, 1 + random.nextInt(block.length - 1));

    assertThatThrownBy(() -> sample.decode(stream.toByteArray(), SMALL))
        .hasCauseInstanceOf(EOFException.class);
  }

  @Property(seed = "4", tries = 2000)
  void anAlteredStreamGivesSoundChunksOrFailsCleanlyInLittleMemory(@ForAll Random random) {
    Sample sample = Sample.random(random, 12);
    byte[] stream = sample.blocksOf(1 + random.nextInt(6));
    for (int change = random.nextInt(3); change >= 0; change--) {
      int at = random.nextInt(stream.length);
      int end = Math.min(stream.length, at + 1 + random.nextInt(9));
      Arrays.fill(stream, at, end, (byte) (random.nextBoolean() ? 0xFF : random.nextInt()));
    }
    sample.decode(sample.blocksOf(12), SMALL).rows();
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = thread.getCurrentThreadAllocatedBytes();

    try {
      Spool spool = sample.decode(stream, SMALL);
      assertThat(spool.rows()).hasSize((int) spool.rowCount());
    } catch (UncheckedIOException failure) {
      assertThat(failure.getCause())
          .isInstanceOfAny(EOFException.class, MalformedStreamException.class);
    } catch (SealiftException failure) {
      assertThat(failure.failure().code().name()).matches("VALUE_.*|SCHEMA_DRIFT|BUDGET_EXCEEDED");
    }
    assertThat(thread.getCurrentThreadAllocatedBytes() - before).isLessThan(8 << 20);
  }
}
