package io.sealift.proto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealift.core.journal.JournalRecord;
import io.sealift.core.run.RunStatus;
import io.sealift.core.work.Command;
import io.sealift.core.work.Offer;
import io.sealift.core.work.Reply;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaFormatter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.message.BinaryMessageDecoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FormatsTest {
  private static final Path SCHEMAS = Path.of("src/main/resources/io/sealift/proto");

  static Stream<Arguments> formats() {
    return Stream.of(
        Arguments.of(Request.class, Formats.REQUEST),
        Arguments.of(Reply.class, Formats.REPLY),
        Arguments.of(Offer.class, Formats.OFFER),
        Arguments.of(RunStatus.class, Formats.STATUS),
        Arguments.of(JournalRecord.class, Formats.JOURNAL));
  }

  @ParameterizedTest
  @MethodSource("formats")
  <T> void everyKindOfMessageComesBackWhole(Class<T> type, AvroCodec<T> codec) {
    for (boolean sparse : List.of(false, true)) {
      assertThat(new Samples(sparse).of(type))
          .isNotEmpty()
          .allSatisfy(
              sample ->
                  assertThat(codec.decode(codec.encode(type.cast(sample)))).isEqualTo(sample));
    }
  }

  @ParameterizedTest
  @MethodSource("formats")
  void theSchemaFileIsTheSchemaInUse(Class<?> type, AvroCodec<?> codec) throws IOException {
    Path file = SCHEMAS.resolve(codec.schemaFile());
    String current = SchemaFormatter.format("json/pretty", codec.schema()) + "\n";
    if (Boolean.getBoolean("generate")) {
      Files.writeString(file, current);
    }
    assertThat(file)
        .as(
            "%s has changed. If its version is released, raise it in Formats. Then run with"
                + " -Dgenerate.",
            type.getSimpleName())
        .content(UTF_8)
        .isEqualTo(current);
  }

  /** Each line of a samples file is one message in hex, as that version wrote it. */
  @ParameterizedTest
  @MethodSource("formats")
  <T> void messagesOfEveryVersionOpenWhole(Class<T> type, AvroCodec<T> codec) throws IOException {
    if (Boolean.getBoolean("generate")) {
      Stream<Object> values =
          Stream.of(false, true).flatMap(sparse -> new Samples(sparse).of(type).stream());
      Files.write(
          samples(codec.schemaFile()),
          values.map(value -> HexFormat.of().formatHex(codec.encode(type.cast(value)))).toList());
    }
    for (String schemaFile : codec.schemaFiles()) {
      BinaryMessageDecoder<Object> asItWas =
          new BinaryMessageDecoder<>(
              GenericData.get(), new Schema.Parser().parse(SCHEMAS.resolve(schemaFile).toFile()));
      asItWas.addSchema(codec.schema());
      assertThat(Files.readAllLines(samples(schemaFile)))
          .isNotEmpty()
          .allSatisfy(
              line -> {
                byte[] stored = HexFormat.of().parseHex(line);
                assertThat(asItWas.decode(codec.encode(codec.decode(stored))))
                    .isEqualTo(asItWas.decode(stored));
              });
    }
  }

  private static Path samples(String schemaFile) {
    return Path.of("src/test/resources", schemaFile.replace(".avsc", ".hex"));
  }

  @Test
  void aMessageOfAnUnknownSchemaIsRefusedAndNotReinterpreted() {
    byte[] message = Formats.REPLY.encode(new Reply.Accepted(true));
    message[2]++;
    assertThatThrownBy(() -> Formats.REPLY.decode(message))
        .hasMessageStartingWith("FORMAT_UNSUPPORTED: A newer Sealift");
  }

  @Test
  void aMessageThatGoesOnPastItsEndIsRefused() {
    byte[] message = Formats.REPLY.encode(new Reply.Stale());

    assertThatThrownBy(() -> Formats.REPLY.decode(Arrays.copyOf(message, message.length + 1)))
        .hasMessageStartingWith("FORMAT_UNSUPPORTED");
  }

  @Test
  void aLengthThatWouldExhaustTheHeapIsRefused() {
    byte[] header =
        Arrays.copyOf(Formats.REQUEST.encode(new Request("id", new Command.Tick())), 10);
    byte[] twoGigabytes = HexFormat.of().parseHex("80feffff0f");
    byte[] message = ByteBuffer.allocate(15).put(header).put(twoGigabytes).array();

    assertThatThrownBy(() -> Formats.REQUEST.decode(message))
        .hasMessageStartingWith("FORMAT_UNSUPPORTED");
  }

  @Test
  void aCutMessageIsRefused() {
    byte[] message = Formats.OFFER.encode((Offer) new Samples(false).of(Offer.class).get(0));
    for (int length = 0; length < message.length; length++) {
      byte[] cut = Arrays.copyOf(message, length);
      assertThatThrownBy(() -> Formats.OFFER.decode(cut))
          .hasMessageStartingWith("FORMAT_UNSUPPORTED");
    }
  }
}
