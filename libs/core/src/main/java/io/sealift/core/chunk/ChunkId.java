package io.sealift.core.chunk;

/** A chunk's place: its run, which reading of the source it is from, and its position from 0. */
public record ChunkId(String run, int extraction, int ordinal) {}
