package io.sealift.sandbox.standin.tds;

import io.sealift.sandbox.standin.types.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/** What a client says about itself in LOGIN7. */
public record Login(
    long version, int packetSize, String username, String password, String database) {
  public static final long TDS_7_2 = 0x72090002;

  static final long TDS_7_4 = 0x74000004;

  /** VERSION 16.0.1000, ENCRYPTION not supported, no instance name, no MARS. */
  private static final byte[] PRE_LOGIN_REPLY =
      HexFormat.of()
          .parseHex(
              "0000150006"
                  + "01001b0001"
                  + "02001c0001"
                  + "04001d0001"
                  + "ff"
                  + "100003e80000"
                  + "02"
                  + "00"
                  + "00");

  public static void answerPreLogin(Response response) {
    response.raw(PRE_LOGIN_REPLY);
  }

  public static Login read(Request request) {
    Bytes message = new Bytes();
    while (request.hasMore()) {
      message.put(request.unsignedByte());
    }
    byte[] bytes = Arrays.copyOf(message.array(), message.size());
    int packetSize = (int) Bytes.littleAt(bytes, 8, 4);
    return new Login(
        Bytes.littleAt(bytes, 4, 4),
        packetSize == 0 ? 4096 : Math.max(512, Math.min(packetSize, 32767)),
        field(bytes, 40, false),
        field(bytes, 44, true),
        field(bytes, 68, false));
  }

  private static String field(byte[] message, int entry, boolean scrambled) {
    int offset = (int) Bytes.littleAt(message, entry, 2);
    byte[] text = new byte[2 * (int) Bytes.littleAt(message, entry + 2, 2)];
    for (int index = 0; index < text.length; index++) {
      int unmasked = (message[offset + index] ^ 0xa5) & 0xff;
      text[index] =
          scrambled ? (byte) ((unmasked << 4) | (unmasked >> 4)) : message[offset + index];
    }
    return new String(text, StandardCharsets.UTF_16LE);
  }

  @Override
  public String toString() {
    return "Login[" + username + "]";
  }
}
