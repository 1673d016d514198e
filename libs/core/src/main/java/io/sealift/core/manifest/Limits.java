package io.sealift.core.manifest;

/**
 * The bounds on one run. All are positive.
 *
 * @param maxRows rows in a chunk
 * @param maxArrowBufferBytes Arrow memory that one chunk may take in any stage
 * @param maxIpcFileBytes size of a chunk's file
 * @param maxRowBytes size of one row on the wire
 * @param maxTotalIpcBytes size of the files that are spooled and not yet verified
 * @param maxPending chunks that are spooled and not yet verified
 * @param encodingParallelism chunks being sealed at once
 * @param importParallelism chunks being imported at once
 * @param maxStagingTables attempt tables at once, and so chunks in the run
 * @param stageAllocatedBytesStopThreshold space that attempt tables may take in the target database
 * @param driverBatchRows rows in one bulk batch; a chunk still commits once
 * @param driverTimeoutSeconds time for one bulk load
 */
public record Limits(
    int maxRows,
    long maxArrowBufferBytes,
    long maxIpcFileBytes,
    long maxRowBytes,
    long maxTotalIpcBytes,
    int maxPending,
    int encodingParallelism,
    int importParallelism,
    int maxStagingTables,
    long stageAllocatedBytesStopThreshold,
    int driverBatchRows,
    int driverTimeoutSeconds) {
  private static final long MIB = 1L << 20;

  public static final Limits DEFAULT =
      new Limits(
          1_000_000,
          64 * MIB,
          // Half of the memory, so that the extractor fills one chunk while it writes another.
          32 * MIB,
          16 * MIB,
          2048 * MIB,
          32,
          2,
          4,
          40_000,
          2L << 40,
          1_000_000,
          600);
}
