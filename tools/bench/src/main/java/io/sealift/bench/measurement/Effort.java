package io.sealift.bench.measurement;

import io.sealift.bench.workload.Workload;
import java.util.List;

/**
 * How much is measured.
 *
 * @param size multiplies every table's rows, and the journal's chunks and runs
 */
public record Effort(List<Workload> workloads, int pairs, double size) {
  long scaled(long full) {
    return Math.max(1, Math.round(full * size));
  }

  /** Rounds before the first that counts. */
  int warmUps() {
    return (pairs + 4) / 5;
  }

  static void note(String progress) {
    System.err.println(progress);
  }
}
