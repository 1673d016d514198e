package io.sealift.bench.report;

import java.util.List;

/**
 * What one part of the benchmark has found so far.
 *
 * @param results for the JSON, with every trial
 */
public record Section(
    Object results, List<Table> tables, List<Verdict> verdicts, List<Chart.Group> bars) {
  public Section(Object results, List<Table> tables, Verdict... verdicts) {
    this(results, tables, List.of(verdicts), List.of());
  }
}
