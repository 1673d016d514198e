package io.sealift.core.contract;

import java.time.Instant;

/**
 * A window in terms of delivered values, which are UTC. For a date column the bounds are the UTC
 * midnights of the window's local dates.
 *
 * @param column index into the contract's columns
 */
public record Scope(int column, Instant from, Instant to) {}
