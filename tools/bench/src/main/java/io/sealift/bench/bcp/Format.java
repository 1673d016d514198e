package io.sealift.bench.bcp;

import java.util.Locale;

/** BCP's two kinds of data file. */
public enum Format {
  NATIVE,
  CHARACTER;

  /** Also the name of the connection whose chunks are loaded in this format. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
