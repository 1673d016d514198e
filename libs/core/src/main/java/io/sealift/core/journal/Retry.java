package io.sealift.core.journal;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a step has used of its three tries. Waiting out an outage uses none.
 *
 * @param waits failures that were put down to an outage
 * @param outageSince when the current outage began
 * @param lastFailure tells one long outage from two short ones
 */
public record Retry(
    int tries, int waits, @Nullable Instant outageSince, @Nullable Instant lastFailure) {
  static final Retry FRESH = new Retry(0, 0, null, null);

  private static final int MAX_TRIES = 3;
  private static final Duration FIRST_DELAY = Duration.ofMillis(500);
  private static final int MAX_DOUBLINGS = 4;
  private static final Set<ErrorCode> OUTAGES =
      Set.of(
          ErrorCode.SOURCE_UNAVAILABLE,
          ErrorCode.SOURCE_NOT_READY,
          ErrorCode.TARGET_UNAVAILABLE,
          ErrorCode.TARGET_BUSY,
          ErrorCode.STORE_FAILED);

  /** The pause after this many failures in a row: none, then doubling to eight seconds. */
  static Duration backOff(int failures) {
    return failures == 0
        ? Duration.ZERO
        : FIRST_DELAY.multipliedBy(1L << Math.min(failures - 1, MAX_DOUBLINGS));
  }

  Retry after(Failure failure, Instant now, Duration patience) {
    if (!failure.retryable()) {
      return new Retry(MAX_TRIES, waits, outageSince, now);
    }
    return OUTAGES.contains(failure.code())
        ? afterOutage(now, patience)
        : new Retry(tries + 1, waits, outageSince, now);
  }

  Retry afterOutage(Instant now, Duration patience) {
    Instant since = outageSince == null ? now : outageSince;
    if (now.isBefore(since.plus(patience))) {
      return new Retry(tries, waits + 1, since, now);
    }
    // A new outage gets new patience. It costs a try, so that no step is repeated for ever.
    boolean another = lastFailure != null && now.isAfter(lastFailure.plus(patience));
    return new Retry(tries + 1, waits, another ? now : since, now);
  }

  boolean isExhausted() {
    return tries >= MAX_TRIES;
  }

  Duration delay() {
    return backOff(tries + waits);
  }
}
