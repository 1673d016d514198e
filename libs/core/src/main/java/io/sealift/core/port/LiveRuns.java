package io.sealift.core.port;

import java.util.List;
import java.util.Set;

/**
 * Asks every partition of the journal, because a file or a table does not say which has its run.
 */
public interface LiveRuns {
  /** Those of {@code runs} that still have work to do. */
  Set<String> among(List<String> runs);
}
