package io.sealift.core.manifest;

import static java.util.Objects.requireNonNull;

import io.sealift.core.manifest.Manifest.Step;
import io.sealift.core.manifest.Manifest.StepUnit;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Cuts time into steps by a zone's wall clock, with no gap and no overlap. */
final class Steps {
  /** A Monday in January, so that 7d is a week from Monday and 3mo is a calendar quarter. */
  private static final LocalDateTime ORIGIN = LocalDateTime.of(1, 1, 1, 0, 0);

  /** No clock has jumped by more than a day, so this many steps reach past any jump. */
  private static final int REACH = 27;

  private Steps() {}

  /** The latest step that ends at or before {@code now}. */
  static Window lastComplete(Step step, ZoneId zone, Instant now) {
    ChronoUnit unit =
        switch (step.unit()) {
          case HOURS -> ChronoUnit.HOURS;
          case DAYS -> ChronoUnit.DAYS;
          case MONTHS -> ChronoUnit.MONTHS;
        };
    long current = unit.between(ORIGIN, LocalDateTime.ofInstant(now, zone)) / step.count();
    NavigableSet<Instant> borders = new TreeSet<>();
    for (long index = current - REACH; index <= current + REACH; index++) {
      LocalDateTime local = ORIGIN.plus(index * step.count(), unit);
      ZoneOffsetTransition jump = zone.getRules().getTransition(local);
      borders.add(
          jump != null && jump.isGap() ? jump.getInstant() : local.atZone(zone).toInstant());
      if (jump != null && jump.isOverlap() && step.equals(new Step(1, StepUnit.HOURS))) {
        borders.add(local.toInstant(jump.getOffsetAfter()));
      }
    }
    Instant to = requireNonNull(borders.floor(now));
    return new Window(requireNonNull(borders.lower(to)), to);
  }
}
