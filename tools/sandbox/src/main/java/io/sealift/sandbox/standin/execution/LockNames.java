package io.sealift.sandbox.standin.execution;

import io.sealift.sandbox.standin.postgres.Storage;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The application locks that all sessions hold or await, by name, for sys.dm_tran_locks. */
public final class LockNames {
  private record Request(int session, String resource, boolean outlivesTransaction) {}

  private final Set<Request> requests = ConcurrentHashMap.newKeySet();

  void add(int session, String resource, boolean outlivesTransaction) {
    requests.add(new Request(session, resource, outlivesTransaction));
  }

  void forget(int session, boolean all) {
    requests.removeIf(
        request -> request.session() == session && (all || !request.outlivesTransaction()));
  }

  /** As a PostgreSQL array. */
  String sql() {
    return requests.stream()
        .map(request -> Storage.quote(request.resource()))
        .collect(Collectors.joining(",", "ARRAY[", "]::text[]"));
  }
}
