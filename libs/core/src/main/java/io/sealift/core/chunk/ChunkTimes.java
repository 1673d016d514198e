package io.sealift.core.chunk;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When a chunk passed each stage, by the journal's clock. A start is that of the latest try. */
public record ChunkTimes(
    Instant drafted,
    @Nullable Instant sealBegan,
    @Nullable Instant sealed,
    @Nullable Instant importBegan,
    @Nullable Instant verified) {

  public static ChunkTimes draftedAt(Instant now) {
    return new ChunkTimes(now, null, null, null, null);
  }

  /** A worker has claimed the chunk's next stage. */
  public ChunkTimes began(Instant now) {
    return sealed == null
        ? new ChunkTimes(drafted, now, null, null, null)
        : new ChunkTimes(drafted, sealBegan, sealed, now, null);
  }

  /** That stage is done. */
  public ChunkTimes passed(Instant now) {
    return sealed == null
        ? new ChunkTimes(drafted, sealBegan, now, null, null)
        : new ChunkTimes(drafted, sealBegan, sealed, importBegan, now);
  }
}
