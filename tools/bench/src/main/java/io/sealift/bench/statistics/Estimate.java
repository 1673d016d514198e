package io.sealift.bench.statistics;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.ToDoubleFunction;

/** A median, and the 95% percentile-bootstrap interval around it. */
public record Estimate(double median, double low, double high, int samples) {
  private static final int RESAMPLES = 10_000;
  private static final int TAIL = RESAMPLES / 40;

  public static <T> Estimate of(List<T> items, ToDoubleFunction<T> value) {
    return of(items.stream().mapToDouble(value).toArray());
  }

  /** The same values, in any order, give the same interval. */
  public static Estimate of(double... values) {
    if (values.length == 0) {
      throw new IllegalArgumentException("There is no median of nothing.");
    }
    double[] sorted = Arrays.stream(values).sorted().toArray();
    Random random = new Random(1);
    double[] medians = new double[RESAMPLES];
    double[] resample = new double[sorted.length];
    for (int i = 0; i < RESAMPLES; i++) {
      Arrays.setAll(resample, unused -> sorted[random.nextInt(sorted.length)]);
      Arrays.sort(resample);
      medians[i] = middle(resample);
    }
    Arrays.sort(medians);
    return new Estimate(
        middle(sorted), medians[TAIL], medians[RESAMPLES - 1 - TAIL], sorted.length);
  }

  private static double middle(double[] sorted) {
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%.2f (%.2f to %.2f)", median, low, high);
  }
}
