package io.sealift.core.manifest;

/** A value that cannot be read. The message continues a sentence that begins with its key. */
final class BadValueException extends RuntimeException {
  private static final long serialVersionUID = 1;

  BadValueException(String message) {
    super(message);
  }
}
