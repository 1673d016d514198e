package io.sealift.bench.statistics;

import java.util.List;
import java.util.stream.IntStream;

/** Two series compared pair by pair, so that what slows both trials of a pair cancels out. */
public record Paired(Estimate first, Estimate second, Estimate ratio, Estimate difference) {
  public static Paired of(List<Double> first, List<Double> second) {
    if (first.size() != second.size()) {
      throw new IllegalArgumentException("Every trial needs its partner.");
    }
    List<Integer> pairs = IntStream.range(0, first.size()).boxed().toList();
    return new Paired(
        Estimate.of(pairs, first::get),
        Estimate.of(pairs, second::get),
        Estimate.of(pairs, pair -> first.get(pair) / second.get(pair)),
        Estimate.of(pairs, pair -> first.get(pair) - second.get(pair)));
  }
}
