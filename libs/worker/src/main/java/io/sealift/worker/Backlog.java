package io.sealift.worker;

import io.sealift.core.work.Offer;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The offers that this worker has heard and that nobody is known to have claimed, oldest first. */
final class Backlog {
  private final Map<String, Offer> offers = new LinkedHashMap<>();
  private boolean closed;

  synchronized void hear(String task, Optional<Offer> offer) {
    offer.ifPresentOrElse(open -> offers.put(task, open), () -> offers.remove(task));
    notifyAll();
  }

  /** Waits for an offer; empty once closed. */
  synchronized Optional<Offer> take() throws InterruptedException {
    while (offers.isEmpty() && !closed) {
      wait();
    }
    if (closed) {
      return Optional.empty();
    }
    Iterator<Offer> oldest = offers.values().iterator();
    Offer offer = oldest.next();
    oldest.remove();
    return Optional.of(offer);
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }
}
