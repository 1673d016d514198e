package io.sealift.proto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealift.core.journal.JournalRecord;
import io.sealift.core.run.RunStatus;
import io.sealift.core.work.Offer;
import io.sealift.core.work.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.SchemaFormatter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FormatsTest {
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
    Path file = Path.of("src/main/resources/io/sealift/proto", codec.schemaFile());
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

  @Test
  void aMessageOfAnUnknownSchemaIsRefusedAndNotReinterpreted() {
    byte[] message = Formats.REPLY.encode(new Reply.Accepted(true));
    message[2]++;
    assertThatThrownBy(() -> Formats.REPLY.decode(message))
        .hasMessageStartingWith("FORMAT_UNSUPPORTED: A newer Sealift");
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
