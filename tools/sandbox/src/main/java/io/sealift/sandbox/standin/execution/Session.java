package io.sealift.sandbox.standin.execution;

import io.sealift.sandbox.standin.catalog.Catalog;
import io.sealift.sandbox.standin.catalog.Names;
import io.sealift.sandbox.standin.postgres.Backend;
import io.sealift.sandbox.standin.tds.Command;
import io.sealift.sandbox.standin.tds.Login;
import io.sealift.sandbox.standin.tds.RemoteCall;
import io.sealift.sandbox.standin.tds.Request;
import io.sealift.sandbox.standin.tds.Response;
import io.sealift.sandbox.standin.tsql.Batch;
import io.sealift.sandbox.standin.types.Cancelled;
import io.sealift.sandbox.standin.types.SqlError;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Answers the requests of one client. */
public final class Session implements AutoCloseable {
  private final Context context;
  private final Interpreter interpreter;
  private final Backend backend;
  private final Response response;

  public Session(int id, String login, Backend backend, Response response, LockNames lockNames) {
    this.backend = backend;
    this.response = response;
    context = new Context(id, login, backend, response, lockNames);
    interpreter = new Interpreter(context);
  }

  /** Answers LOGIN7. The owner is the login that the stand-in was started with. */
  public boolean logIn(Login login, boolean owner) {
    SqlError failed =
        new SqlError(
            18456,
            14,
            1,
            SqlError.Reach.BATCH,
            "Login failed for user '" + login.username() + "'.");
    if (login.version() < Login.TDS_7_2) {
      response.message(SqlError.unsupported("TDS before 7.2"));
    } else if (!owner && !context.permissions.knows(login)) {
      response.message(failed);
    } else if (!(login.database().isEmpty() || Names.same(login.database(), Catalog.DATABASE))
        || !context.permissions.enter(login.username(), owner)) {
      response.message(
          new SqlError(
              4060,
              11,
              1,
              SqlError.Reach.BATCH,
              "Cannot open database \""
                  + login.database()
                  + "\" requested by the login. The login failed."));
      response.message(failed);
    } else {
      backend.endStatement(true);
      response.acceptLogin(login, Catalog.DATABASE);
      return true;
    }
    response.statementDone(Command.FAILED, Response.NO_COUNT, false);
    response.finish();
    return false;
  }

  /** Reads the rest of the message, and sends the whole reply. */
  public void answer(int type, Request request) {
    Optional<BulkLoad> announced = interpreter.statements().takeAnnouncedLoad();
    try {
      if (request.resetsSession()) {
        reset();
        response.acknowledgeReset();
      }
      if (type == Request.ATTENTION) {
        backend.resume();
        response.acknowledgeAttention();
      } else if (announced.isPresent() != (type == Request.BULK_LOAD)) {
        throw new SqlError(
            4022,
            "Bulk load data was expected but not sent, or sent but not expected. The batch will be"
                + " terminated.");
      } else if (announced.isPresent()) {
        untilAborted(() -> interpreter.step(() -> announced.get().receive(request)));
      } else if (type == Request.SQL_BATCH) {
        request.skipHeaders();
        Batch batch = Batch.parse(request.restAsText(), Set.of());
        context.frame.startBatch();
        untilAborted(() -> interpreter.run(batch));
      } else if (type == Request.REMOTE_CALL) {
        request.skipHeaders();
        context.frame.startBatch();
        call(RemoteCall.readAll(request));
      } else {
        throw SqlError.unsupported("TDS requests of type " + type);
      }
      if (context.transaction.state() < 0) {
        context.transaction.abort();
        throw new SqlError(
            3998,
            "Uncommittable transaction is detected at the end of the batch. The transaction is"
                + " rolled back.");
      }
    } catch (SqlError refused) {
      // No statement is running, so XACT_ABORT has no say.
      response.message(refused);
      response.statementDone(Command.FAILED, Response.NO_COUNT, false);
    } catch (Cancelled cancelled) {
      backend.endStatement(false);
      if (context.settings().abortsOnError()) {
        context.transaction.abort();
      }
      response.statementDone(Command.FAILED, Response.NO_COUNT, false);
    }
    request.skipRest();
    response.finish();
  }

  private void call(List<RemoteCall> calls) {
    for (int index = 0; index < calls.size(); index++) {
      boolean succeeded;
      try {
        succeeded = interpreter.procedures().execute(calls.get(index));
      } catch (Interpreter.Unwind aborted) {
        succeeded = false;
      }
      response.procedureDone(!succeeded, index + 1 < calls.size());
    }
  }

  private static void untilAborted(Runnable work) {
    try {
      work.run();
    } catch (Interpreter.Unwind reported) {
      // The client has the error already, and the rest of the batch is skipped.
    }
  }

  private void reset() {
    backend.endStatement(false);
    context.transaction.abort();
    interpreter.statements().dropTemporaryTables(context.frame);
    context.frame = new Frame();
    backend.number("SELECT 1 FROM pg_advisory_unlock_all()");
    backend.endStatement(true);
  }

  /** Rolls back, and drops the temporary tables. */
  @Override
  public void close() {
    context.lockNames.forget(context.id, true);
    if (!context.frame.temporaryTables.isEmpty() && backend.isUsable()) {
      backend.resume();
      reset();
    }
  }
}
