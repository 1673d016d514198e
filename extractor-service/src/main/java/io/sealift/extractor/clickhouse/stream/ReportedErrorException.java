package io.sealift.extractor.clickhouse.stream;

import java.io.IOException;

/** The server sent an error where a block should begin. Its text, which can quote rows, is lost. */
public final class ReportedErrorException extends IOException {
  private static final long serialVersionUID = 1;

  private final int code;

  ReportedErrorException(int code) {
    this.code = code;
  }

  public int code() {
    return code;
  }
}
