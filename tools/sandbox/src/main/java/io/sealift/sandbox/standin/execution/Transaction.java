package io.sealift.sandbox.standin.execution;

import io.sealift.sandbox.standin.postgres.Backend;
import io.sealift.sandbox.standin.tds.Response;
import io.sealift.sandbox.standin.types.SqlError;
import java.util.ArrayList;
import java.util.List;

/** A session's T-SQL transaction: its nesting count, savepoints and fate. */
final class Transaction {
  private final Backend backend;
  private final Response response;
  private final Runnable onEnd;
  private final List<String> savepoints = new ArrayList<>();
  private String name = "";
  private long descriptor;
  private int count;
  private boolean doomed;

  Transaction(Backend backend, Response response, Runnable onEnd) {
    this.backend = backend;
    this.response = response;
    this.onEnd = onEnd;
  }

  int count() {
    return count;
  }

  /** As XACT_STATE(). */
  int state() {
    return doomed ? -1 : Math.min(count, 1);
  }

  void begin(String givenName) {
    if (count++ == 0) {
      name = givenName;
      backend.begin();
      response.beginTransaction(++descriptor);
    }
  }

  void commit() {
    if (count == 0) {
      throw new SqlError(
          3902, "The COMMIT TRANSACTION request has no corresponding BEGIN TRANSACTION.");
    }
    checkWritable();
    if (--count == 0) {
      end(true);
    }
  }

  void rollBack(String target) {
    if (count == 0) {
      throw new SqlError(
          3903, "The ROLLBACK TRANSACTION request has no corresponding BEGIN TRANSACTION.");
    }
    int savepoint = savepoints.lastIndexOf(target);
    if (savepoint >= 0) {
      checkWritable();
      backend.rollBackTo(savepoint);
      savepoints.subList(savepoint + 1, savepoints.size()).clear();
    } else if (target.isEmpty() || target.equals(name)) {
      end(false);
    } else {
      throw new SqlError(
          6401,
          "Cannot roll back " + target + ". No transaction or savepoint of that name was found.");
    }
  }

  void save(String savepoint) {
    if (count == 0 || savepoint.isEmpty()) {
      throw new SqlError(628, "Cannot issue SAVE TRANSACTION when there is no active transaction.");
    }
    backend.save(savepoints.size());
    savepoints.add(savepoint);
  }

  /** Rolls back, if there is anything to roll back. */
  void abort() {
    if (count > 0) {
      end(false);
    }
  }

  /** What an error that would roll back does inside TRY. */
  void doom() {
    doomed = count > 0;
  }

  void checkWritable() {
    if (doomed) {
      throw new SqlError(
          3930,
          "The current transaction cannot be committed and cannot support operations that write to"
              + " the log file. Roll back the transaction.");
    }
  }

  private void end(boolean commit) {
    count = 0;
    doomed = false;
    savepoints.clear();
    backend.end(commit);
    onEnd.run();
    response.endTransaction(descriptor, commit);
  }
}
