package io.sealift.core.chunk;

/**
 * One try at an import or a publication, and the name of its fence.
 *
 * @param installation up to 16 of {@code a-z0-9}
 * @param id 32 random hex digits
 */
public record Attempt(String installation, String run, String id) {}
