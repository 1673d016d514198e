package io.sealift.sandbox.standin.types;

import java.nio.charset.Charset;

/** How a char or varchar holds its text. Its declared length counts the bytes of this form. */
public enum CodePage {
  WESTERN("windows-1252"),
  JAPANESE("windows-31j"),
  UTF8("UTF-8");

  private final Charset charset;

  CodePage(String charset) {
    this.charset = Charset.forName(charset);
  }

  /** A character that the code page lacks becomes another, usually a question mark. */
  public byte[] encode(String text) {
    if (this != WESTERN) {
      return text.getBytes(charset);
    }
    byte[] bytes = new byte[text.length()];
    for (int index = 0; index < bytes.length; index++) {
      bytes[index] = Windows1252.encode(text.charAt(index));
    }
    return bytes;
  }

  public String decode(byte[] bytes, int length) {
    if (this != WESTERN) {
      return new String(bytes, 0, length, charset);
    }
    char[] characters = new char[length];
    for (int index = 0; index < length; index++) {
      characters[index] = Windows1252.decode(bytes[index]);
    }
    return new String(characters);
  }

  /** What is left of the text in a varchar. */
  public String narrow(String text) {
    byte[] bytes = encode(text);
    return decode(bytes, bytes.length);
  }

  /** The longest start of narrowed text that fits, in whole characters. */
  String cut(String text, int bytes) {
    int end = 0;
    int used = 0;
    while (end < text.length()) {
      int next = text.offsetByCodePoints(end, 1);
      used += encode(text.substring(end, next)).length;
      if (used > bytes) {
        break;
      }
      end = next;
    }
    return text.substring(0, end);
  }
}
