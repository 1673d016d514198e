package io.sealift.simulation;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** How often each fault and each outcome occurred, over any number of seeds. */
final class Census {
  private final Map<Fault, Long> faults = new EnumMap<>(Fault.class);
  private final Map<Sighting, Long> sightings = new EnumMap<>(Sighting.class);
  private long events;

  void count(Fault fault) {
    faults.merge(fault, 1L, Long::sum);
  }

  void count(Sighting sighting) {
    sightings.merge(sighting, 1L, Long::sum);
  }

  void countEvent() {
    events++;
  }

  Map<String, Long> counts() {
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put("events", events);
    for (Fault fault : Fault.values()) {
      counts.put("fault " + fault, faults.getOrDefault(fault, 0L));
    }
    for (Sighting sighting : Sighting.values()) {
      counts.put("outcome " + sighting, sightings.getOrDefault(sighting, 0L));
    }
    return counts;
  }
}
