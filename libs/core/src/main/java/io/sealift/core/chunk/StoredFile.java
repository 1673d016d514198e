package io.sealift.core.chunk;

/** A file in the payload store, as its writer left it. */
public record StoredFile(String key, long bytes, String sha256) {}
