package io.sealift.sandbox.standin.types;

import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.Arrays;

/** Code page 1252 as Windows has it: all 256 bytes are characters. */
public final class Windows1252 {
  private static final char[] CHARACTERS = new char[256];
  private static final byte[] BYTES = new byte[65536];

  /** Pairs of a character and its best fit, where dropping an accent does not find it. */
  private static final String OTHER_FITS =
      "ĐÐđdĦHħhıiŁLłlŦTŧt‐-‑-−-′'⁄/∞8αaßßδdεeπpσsτtφfΓGΘTΣSΦFΩOμµ";

  static {
    Arrays.fill(BYTES, (byte) '?');
    Charset charset = Charset.forName("windows-1252");
    for (int code = 0; code < 256; code++) {
      char decoded = new String(new byte[] {(byte) code}, charset).charAt(0);
      CHARACTERS[code] = decoded == 0xfffd ? (char) code : decoded;
    }
    for (char accented = 0x100; accented < 0x1f1; accented++) {
      char base = Normalizer.normalize(String.valueOf(accented), Normalizer.Form.NFD).charAt(0);
      if (base < 0x80) {
        BYTES[accented] = (byte) base;
      }
    }
    for (int fullWidth = 0xff01; fullWidth <= 0xff5e; fullWidth++) {
      BYTES[fullWidth] = (byte) (fullWidth - 0xfee0);
    }
    for (int index = 0; index < OTHER_FITS.length(); index += 2) {
      BYTES[OTHER_FITS.charAt(index)] = (byte) OTHER_FITS.charAt(index + 1);
    }
    for (int code = 0; code < 256; code++) {
      BYTES[CHARACTERS[code]] = (byte) code;
    }
  }

  private Windows1252() {}

  public static char decode(int code) {
    return CHARACTERS[code & 0xff];
  }

  /** The character's own byte, else that of its best fit, else a question mark. */
  public static byte encode(char character) {
    return BYTES[character];
  }
}
