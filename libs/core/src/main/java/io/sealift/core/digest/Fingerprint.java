package io.sealift.core.digest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A SHA-256 over a sequence of parts, in which the borders between parts count. */
public final class Fingerprint {
  private final MessageDigest hash = sha256();

  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Adds each part as the UTF-8 of its text behind four bytes of length; null is length -1. */
  public Fingerprint add(@Nullable Object... parts) {
    for (Object part : parts) {
      byte[] bytes = part == null ? new byte[0] : part.toString().getBytes(UTF_8);
      hash.update(
          ByteBuffer.allocate(Integer.BYTES).putInt(part == null ? -1 : bytes.length).array());
      hash.update(bytes);
    }
    return this;
  }

  public String hex() {
    return HexFormat.of().formatHex(hash.digest());
  }
}
