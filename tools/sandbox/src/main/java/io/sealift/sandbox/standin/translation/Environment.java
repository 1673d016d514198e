package io.sealift.sandbox.standin.translation;

import io.sealift.sandbox.standin.catalog.Column;
import io.sealift.sandbox.standin.catalog.Table;
import io.sealift.sandbox.standin.tsql.ObjectName;
import io.sealift.sandbox.standin.types.Value;
import java.util.Optional;
import java.util.Set;

/** What translation needs from the session. */
public interface Environment {
  /** A local variable, one such as {@code @@ROWCOUNT}, or a function such as {@code XACT_STATE}. */
  Optional<Value> lookUp(String name);

  /** Finds a table that a query reads, and takes the lock that its hints ask for. */
  Table read(ObjectName name, Set<String> hints, boolean throughView);

  /** Throws if the column did not exist when the current batch would have been compiled. */
  void checkKnown(int tableId, Column column);
}
