package io.sealift.sqlserver.audit;

import io.sealift.core.manifest.Window;
import java.time.Instant;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A set of instants, as the union of windows. */
final class Spans {
  /** From each span's start to its end. No two of them overlap or touch. */
  private final NavigableMap<Instant, Instant> spans = new TreeMap<>();

  void add(Window window) {
    Map.Entry<Instant, Instant> before = spans.floorEntry(window.from());
    Instant from =
        before != null && !before.getValue().isBefore(window.from())
            ? before.getKey()
            : window.from();
    NavigableMap<Instant, Instant> joined = spans.subMap(from, true, window.to(), true);
    Map.Entry<Instant, Instant> last = joined.lastEntry();
    Instant to =
        last != null && last.getValue().isAfter(window.to()) ? last.getValue() : window.to();
    joined.clear();
    spans.put(from, to);
  }

  boolean contains(Instant instant) {
    Map.Entry<Instant, Instant> span = spans.floorEntry(instant);
    return span != null && instant.isBefore(span.getValue());
  }

  boolean covers(Window window) {
    Map.Entry<Instant, Instant> span = spans.floorEntry(window.from());
    return span != null && !span.getValue().isBefore(window.to());
  }

  boolean overlaps(Window window) {
    Map.Entry<Instant, Instant> span = spans.lowerEntry(window.to());
    return span != null && span.getValue().isAfter(window.from());
  }
}
