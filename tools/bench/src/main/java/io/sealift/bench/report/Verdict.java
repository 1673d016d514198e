package io.sealift.bench.report;

/** Whether a goal was met, and by which figures. */
public record Verdict(Goal goal, String figures, boolean met) {}
