package io.sealift.core.work;

/** Work that any worker of its stage may try to claim. */
public record Offer(TaskRef task, Work work) {}
