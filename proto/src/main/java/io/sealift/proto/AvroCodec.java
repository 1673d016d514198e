package io.sealift.proto;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.SealiftException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.SystemLimitException;
import org.apache.avro.generic.GenericData;
import org.apache.avro.message.BinaryMessageDecoder;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.avro.message.MissingSchemaException;

/**
 * Avro's single-object encoding of one type. Each message starts with the fingerprint of its
 * schema. The schemas of earlier versions are resources, and Avro resolves them to the current one;
 * a message of any other schema is refused.
 */
public final class AvroCodec<T> {
  static {
    // Avro allocates what a length claims, so a few stray bytes could otherwise exhaust the heap.
    Stream.of(
            SystemLimitException.MAX_BYTES_LENGTH_PROPERTY,
            SystemLimitException.MAX_STRING_LENGTH_PROPERTY,
            SystemLimitException.MAX_COLLECTION_LENGTH_PROPERTY)
        .forEach(limit -> System.setProperty(limit, Integer.toString(8 << 20)));
  }

  private final String name;
  private final int version;
  private final Class<T> type;
  private final AvroMapping mapping;
  private final BinaryMessageEncoder<Object> encoder;
  private final BinaryMessageDecoder<Object> decoder;

  AvroCodec(String name, Class<T> type, int version) {
    this.name = name;
    this.version = version;
    this.type = type;
    mapping = AvroMapping.of(type);
    encoder = new BinaryMessageEncoder<>(GenericData.get(), mapping.schema());
    decoder = new BinaryMessageDecoder<>(GenericData.get(), mapping.schema());
    for (String file : schemaFiles().subList(0, version - 1)) {
      try (InputStream schema = AvroCodec.class.getResourceAsStream(file)) {
        decoder.addSchema(new Schema.Parser().parse(schema));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  public byte[] encode(T value) {
    try {
      return encoder.encode(mapping.toAvro().apply(value)).array();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public T decode(byte[] bytes) {
    try {
      InputStream message = new ByteArrayInputStream(bytes);
      Object decoded = decoder.decode(message);
      if (message.read() >= 0) {
        throw new IOException("Bytes follow the message");
      }
      return type.cast(mapping.fromAvro().apply(decoded));
    } catch (MissingSchemaException e) {
      throw new SealiftException(
          ErrorCode.FORMAT_UNSUPPORTED,
          "A newer Sealift wrote this " + name + " message. Upgrade this service.");
    } catch (IOException
        | AvroRuntimeException
        | IndexOutOfBoundsException
        | UnsupportedOperationException e) {
      throw new SealiftException(
          ErrorCode.FORMAT_UNSUPPORTED, "These bytes are not a " + name + " message.");
    }
  }

  Schema schema() {
    return mapping.schema();
  }

  String schemaFile() {
    return schemaFiles().get(version - 1);
  }

  /** Of every version, oldest first. */
  List<String> schemaFiles() {
    return IntStream.rangeClosed(1, version)
        .mapToObj(each -> name + ".v" + each + ".avsc")
        .toList();
  }
}
