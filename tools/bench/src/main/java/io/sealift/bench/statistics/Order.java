package io.sealift.bench.statistics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The order of the trials in a round. */
public final class Order {
  private Order() {}

  /** Every other round is reversed, so that over an even number no one is earlier on average. */
  public static <T> List<T> of(int round, List<T> contestants) {
    List<T> order = new ArrayList<>(contestants);
    if (round % 2 == 1) {
      Collections.reverse(order);
    }
    return order;
  }
}
