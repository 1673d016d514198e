package io.sealift.extractor.clickhouse.stream;

import java.io.IOException;

/** The bytes are not the blocks that the query should give. It never quotes them. */
public final class MalformedStreamException extends IOException {
  private static final long serialVersionUID = 1;
}
