package io.sealift.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import org.jspecify.annotations.Nullable;

/**
 * Room for the one string in hand. All columns of a chunk share it, so it grows with the longest
 * value and not with the number of columns.
 */
final class Scratch {
  private final CharsetDecoder strictUtf8 = UTF_8.newDecoder();
  private byte[] bytes = new byte[0];
  private ByteBuffer input = ByteBuffer.wrap(bytes);
  private char[] units = new char[0];
  private CharBuffer output = CharBuffer.wrap(units);

  /** An array that starts with the value's bytes. */
  byte[] bytes(WireVector vector, int row) {
    int length = vector.length(row);
    if (length > bytes.length) {
      bytes = new byte[roomFor(length)];
      input = ByteBuffer.wrap(bytes);
    }
    vector.copy(row, bytes);
    return bytes;
  }

  /** The value's UTF-16 units, until the next call; null when it is not UTF-8. */
  @Nullable CharBuffer text(WireVector vector, int row) {
    int length = vector.length(row);
    byte[] source = bytes(vector, row);
    if (length > units.length) {
      units = new char[roomFor(length)];
      output = CharBuffer.wrap(units);
    }
    char[] target = units;
    int ascii = 0;
    while (ascii < length && source[ascii] >= 0) {
      target[ascii] = (char) source[ascii];
      ascii++;
    }
    output.clear().position(ascii);
    if (ascii < length
        && strictUtf8.reset().decode(input.limit(length).position(ascii), output, true).isError()) {
      return null;
    }
    return output.flip();
  }

  private static int roomFor(int length) {
    return (int) Math.min(ChunkBuilder.LARGEST_FILE, length + length / 4L + 256);
  }
}
