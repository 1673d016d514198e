package io.sealift.core.chunk;

import io.sealift.core.digest.Digest;
import java.util.List;

/**
 * The descriptor: the sealer's word that every value in this file fits the contract.
 *
 * @param contractDigest binds the query, window, layouts, mapping and limits
 * @param arrowSchemaDigest binds the file's Arrow schema
 * @param longestValues per column, the UTF-16 units of the longest text or the bytes of the longest
 *     binary; else 0
 * @param producer the versions of Sealift and its libraries
 */
public record SealedChunk(
    Draft draft,
    String wireName,
    int typeProfile,
    String contractDigest,
    String arrowSchemaDigest,
    Digest digest,
    List<Integer> longestValues,
    String producer) {}
