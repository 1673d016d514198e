package io.sealift.core.chunk;

import io.sealift.core.digest.Digest;

/**
 * An attempt table that was read back and holds exactly a sealed chunk's rows.
 *
 * @param allocatedBytes the space that the table takes
 */
public record VerifiedChunk(
    ChunkId id, Attempt attempt, int objectId, Digest digest, long allocatedBytes) {}
