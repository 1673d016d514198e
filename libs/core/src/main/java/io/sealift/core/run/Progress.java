package io.sealift.core.run;

/** How far the current extraction has come. */
public record Progress(Tally drafted, Tally sealed, Tally verified, boolean sourceEnded) {}
