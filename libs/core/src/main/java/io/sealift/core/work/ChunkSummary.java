package io.sealift.core.work;

import io.sealift.core.chunk.ChunkTimes;
import io.sealift.core.chunk.Draft;
import io.sealift.core.chunk.VerifiedChunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A chunk, the ids of all its import attempts, and the one that was verified.
 *
 * @param producer the versions of the sealer and its libraries
 */
public record ChunkSummary(
    Draft draft,
    @Nullable String producer,
    List<String> attempts,
    @Nullable VerifiedChunk verified,
    ChunkTimes times) {}
