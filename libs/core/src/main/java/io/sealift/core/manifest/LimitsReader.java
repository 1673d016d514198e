package io.sealift.core.manifest;

import java.util.Optional;

/** Reads {@code limits}. A size that is not given makes way for those that are. */
final class LimitsReader {
  private static final String ROW = "max_row_bytes";
  private static final String ARROW = "max_arrow_buffer_bytes";
  private static final String FILE = "max_ipc_file_bytes";
  private static final String TOTAL = "max_total_ipc_bytes";

  /** Memory that follows {@code max_row_bytes} up holds this many such rows, and a file half. */
  private static final int LARGEST_ROWS_PER_CHUNK = 4;

  private final Section section;

  private LimitsReader(Section section) {
    this.section = section;
  }

  static Limits read(Section section) {
    return new LimitsReader(section).limits();
  }

  private Limits limits() {
    requireWithin(ROW, ARROW, "a row must fit in a chunk's memory");
    requireWithin(ROW, FILE, "a row must fit in a chunk's file");
    requireWithin(ROW, TOTAL, "a row must fit in the spool");
    requireWithin(FILE, TOTAL, "a chunk's file must fit in the spool");

    Limits usual = Limits.DEFAULT;
    long roomForRows = LARGEST_ROWS_PER_CHUNK * size(ROW).orElse(0L);
    long ceiling = Math.min(size(ARROW).orElse(Long.MAX_VALUE), size(TOTAL).orElse(Long.MAX_VALUE));
    long file =
        size(FILE).orElse(Math.min(Math.max(usual.maxIpcFileBytes(), roomForRows / 2), ceiling));
    long arrow =
        size(ARROW).orElse(Math.max(usual.maxArrowBufferBytes(), Math.max(file, roomForRows)));
    return new Limits(
        count("max_rows", usual.maxRows()),
        arrow,
        file,
        size(ROW).orElse(Math.min(usual.maxRowBytes(), Math.min(file, arrow))),
        size(TOTAL).orElse(Math.max(usual.maxTotalIpcBytes(), file)),
        count("max_pending", usual.maxPending()),
        count("encoding_parallelism", usual.encodingParallelism()),
        count("import_parallelism", usual.importParallelism()),
        count("max_staging_tables", usual.maxStagingTables()),
        size("stage_allocated_bytes_stop_threshold")
            .orElse(usual.stageAllocatedBytesStopThreshold()),
        count("driver_batch_rows", usual.driverBatchRows()),
        count("driver_timeout_seconds", usual.driverTimeoutSeconds()));
  }

  private void requireWithin(String inner, String outer, String reason) {
    if (size(inner).orElse(0L) > size(outer).orElse(Long.MAX_VALUE)) {
      section
          .find(inner)
          .ifPresent(
              value ->
                  value.refuse(
                      "is larger than "
                          + outer
                          + ", but "
                          + reason
                          + ". Remove one of them, and it will follow the other."));
    }
  }

  private Optional<Long> size(String key) {
    return section.optional(key, Quantities::bytes);
  }

  private int count(String key, int usual) {
    return section
        .optional(key, text -> (int) Quantities.count(text, 1, Integer.MAX_VALUE))
        .orElse(usual);
  }
}
