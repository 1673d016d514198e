package io.sealift.bench.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatisticsTest {
  @Test
  void theMedianIsTheMiddleValueOrTheMeanOfTheTwo() {
    assertThat(Estimate.of(9, 1, 2).median()).isEqualTo(2);
    assertThat(Estimate.of(100, 1, 2, 3).median()).isEqualTo(2.5);
  }

  @Test
  void theIntervalDoesNotDependOnTheOrderAndIgnoresOneOutlier() {
    Estimate estimate = Estimate.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 1000);

    assertThat(Estimate.of(1000, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1)).isEqualTo(estimate);
    // Of 11 values, a resample's median is at most the second in 0.7% of cases, and the third in
    // 5.1%.
    assertThat(estimate).isEqualTo(new Estimate(6, 3, 9, 11));
  }

  @Test
  void theIntervalOfTenTrialsUsuallyHoldsTheTrueMedian() {
    Random random = new Random(7);

    long held =
        IntStream.range(0, 100)
            .mapToObj(experiment -> Estimate.of(random.doubles(10).toArray()))
            .filter(estimate -> estimate.low() <= 0.5 && 0.5 <= estimate.high())
            .count();

    assertThat(held).isBetween(88L, 99L);
  }

  @Test
  void aDriftThatSlowsBothOfAPairCancelsOut() {
    Paired paired = Paired.of(List.of(1.0, 4.0, 16.0), List.of(2.0, 8.0, 32.0));

    assertThat(paired.ratio()).isEqualTo(new Estimate(0.5, 0.5, 0.5, 3));
    assertThat(paired.difference().median()).isEqualTo(-4);
  }

  @Test
  void aTrialWithoutItsPartnerIsRefused() {
    assertThatThrownBy(() -> Paired.of(List.of(1.0), List.of(1.0, 2.0)))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> Paired.of(List.of(), List.of()))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void eachArmIsFirstInEveryOtherRound() {
    assertThat(
            IntStream.range(0, 4)
                .mapToObj(round -> String.join("", Order.of(round, List.of("A", "B")))))
        .containsExactly("AB", "BA", "AB", "BA");
  }
}
