package io.sealift.core.run;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When a run reached each milestone, by the journal's clock. */
public record Timings(
    Instant requested,
    @Nullable Instant admitted,
    @Nullable Instant staged,
    @Nullable Instant published,
    @Nullable Instant ended) {}
