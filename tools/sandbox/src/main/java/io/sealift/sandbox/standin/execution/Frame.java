package io.sealift.sandbox.standin.execution;

import io.sealift.sandbox.standin.translation.Translator;
import io.sealift.sandbox.standin.tsql.ObjectName;
import io.sealift.sandbox.standin.types.SqlError;
import io.sealift.sandbox.standin.types.SqlType;
import io.sealift.sandbox.standin.types.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What belongs to one batch while it runs: a client's, a dynamic one or a trigger's. */
final class Frame {
  final @Nullable Frame caller;
  final Settings settings;
  final boolean inTrigger;
  final Map<String, Value> variables = new HashMap<>();
  final Set<ObjectName> temporaryTables = new HashSet<>();
  final Set<Integer> createdTables = new HashSet<>();

  /** Columns that this batch has added to tables which are older than it. */
  final Set<Translator.Use> addedColumns = new HashSet<>();

  int openTries;
  @Nullable SqlError caught;

  /** The frame of the client's own batches, which lasts as long as the session. */
  Frame() {
    caller = null;
    settings = new Settings();
    inTrigger = false;
  }

  Frame(Frame caller, boolean trigger) {
    this.caller = caller;
    settings = caller.settings.copy();
    inTrigger = trigger || caller.inTrigger;
    caught = caller.caught;
  }

  /** Forgets the client's last batch. */
  void startBatch() {
    variables.clear();
    createdTables.clear();
    addedColumns.clear();
  }

  int depth() {
    return caller == null ? 0 : caller.depth() + 1;
  }

  boolean isWithinTry() {
    return openTries > 0 || (caller != null && caller.isWithinTry());
  }

  SqlType typeOf(String variable) {
    Value value = variables.get(variable);
    if (value == null) {
      throw new SqlError(102, "Incorrect syntax near '" + variable + "'.");
    }
    return value.type();
  }
}
