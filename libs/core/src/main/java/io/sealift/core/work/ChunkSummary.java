package io.sealift.core.work;

import io.sealift.core.chunk.Draft;
import io.sealift.core.chunk.VerifiedChunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A chunk, the ids of all its import attempts, and the one that was verified. */
public record ChunkSummary(Draft draft, List<String> attempts, @Nullable VerifiedChunk verified) {}
