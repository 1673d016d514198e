package io.sealift.journal.api;

import io.sealift.proto.json.GarbageDocument;
import io.sealift.proto.json.RunDocument;

/** What users can ask of a pipeline, in its own process or through its API. */
public interface Operations {
  RunDocument start(String transfer, Trigger trigger);

  RunDocument show(String run);

  RunDocument cancel(String run);

  /** Starts a new run for the key of one that failed, with the current manifest. */
  RunDocument retry(String run);

  RunDocument reconcile(String run);

  GarbageDocument collectGarbage(boolean remove);
}
