package io.sealift.sandbox.standin.execution;

import io.sealift.sandbox.standin.tds.Command;
import io.sealift.sandbox.standin.tds.Response;
import io.sealift.sandbox.standin.tsql.Batch;
import io.sealift.sandbox.standin.tsql.Expression;
import io.sealift.sandbox.standin.tsql.Statement;
import io.sealift.sandbox.standin.types.SqlError;
import io.sealift.sandbox.standin.types.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs batches: their flow of control, and what each error ends. */
final class Interpreter {
  /** Leaves statements behind. The client has been told of any error, unless a CATCH gets it. */
  static final class Unwind extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Target target;
    private final @Nullable SqlError error;

    /** The depth of the frames whose TRY blocks cannot catch the error. */
    private final int blindDepth;

    private Unwind(Target target, @Nullable SqlError error, int blindDepth) {
      super(null, null, false, false);
      this.target = target;
      this.error = error;
      this.blindDepth = blindDepth;
    }

    private Unwind(Target target) {
      this(target, null, -1);
    }
  }

  private enum Target {
    BREAK,
    CONTINUE,
    RETURN,
    CATCH,
    SCOPE,
    BATCH
  }

  private final Context context;
  private final Procedures procedures;
  private final Statements statements;

  Interpreter(Context context) {
    this.context = context;
    procedures = new Procedures(context, this);
    statements = new Statements(context, new Modifications(context, this));
  }

  Procedures procedures() {
    return procedures;
  }

  Statements statements() {
    return statements;
  }

  /** Runs a batch in the current frame, and returns false if an error ended it. */
  boolean run(Batch batch) {
    batch
        .variables()
        .forEach((name, type) -> context.frame.variables.put(name, new Value(type, null)));
    try {
      run(batch.body());
      return true;
    } catch (Unwind unwind) {
      if (unwind.target == Target.CATCH || unwind.target == Target.BATCH) {
        throw unwind;
      }
      return unwind.target != Target.SCOPE;
    }
  }

  /** Runs a dynamic batch or a trigger's in a frame of its own, and returns its variables. */
  Map<String, Value> runNested(String text, Map<String, Value> parameters, boolean trigger) {
    Frame caller = context.frame;
    int countBefore = context.transaction.count();
    Frame frame = new Frame(caller, trigger);
    frame.variables.putAll(parameters);
    context.frame = frame;
    try {
      List<Batch> parsed = new ArrayList<>();
      if (frame.depth() > 32) {
        fail(
            new SqlError(
                217,
                16,
                1,
                SqlError.Reach.TRANSACTION,
                "Maximum stored procedure, function, trigger, or view nesting level exceeded (limit"
                    + " 32)."));
      } else if (attempt(() -> parsed.add(Batch.parse(text, parameters.keySet())))) {
        run(parsed.get(0));
      }
    } catch (Unwind unwind) {
      if (unwind.target != Target.SCOPE) {
        throw unwind;
      }
    } finally {
      context.frame = caller;
      statements.dropTemporaryTables(frame);
    }
    int countAfter = context.transaction.count();
    if (countAfter != countBefore && !frame.settings.implicitTransactions()) {
      fail(
          new SqlError(
              266,
              16,
              2,
              SqlError.Reach.NOTHING,
              "Transaction count after EXECUTE indicates a mismatching number of BEGIN and COMMIT"
                  + " statements. Previous count = "
                  + countBefore
                  + ", current count = "
                  + countAfter
                  + "."));
    }
    return frame.variables;
  }

  /** Runs one statement that is atomic, and reports it. */
  void step(Supplier<Outcome> statement) {
    List<Outcome> outcomes = new ArrayList<>();
    if (!attempt(() -> outcomes.add(statement.get()))) {
      return;
    }
    Outcome outcome = outcomes.get(0);
    context.errorNumber = 0;
    context.rowCount = Math.max(0, outcome.rows());
    boolean inProcedure = context.frame.depth() > 0;
    boolean counts = !context.settings().noCount();
    if (outcome.command() != Command.OTHER && (counts || !inProcedure || outcome.hasResult())) {
      context.response.statementDone(
          outcome.command(), counts ? outcome.rows() : Response.NO_COUNT, inProcedure);
    }
  }

  /** Returns false if the work failed with an error that ends no more than its statement. */
  boolean attempt(Runnable work) {
    // A trigger's statements stand or fall with the statement that fired it.
    boolean ownStatement = !context.frame.inTrigger;
    context.backend.checkCancelled();
    context.backend.configure(context.settings().lockTimeout(), context.settings().snapshot());
    try {
      work.run();
    } catch (SqlError error) {
      if (ownStatement) {
        context.backend.endStatement(false);
      }
      fail(error);
      return false;
    }
    if (ownStatement) {
      context.backend.endStatement(true);
    }
    return true;
  }

  private void fail(SqlError error) {
    Frame frame = context.frame;
    SqlError.Reach reach = error.reach();
    if (frame.inTrigger && reach != SqlError.Reach.NOTHING) {
      throw new SqlError(
          error.number(),
          error.severity(),
          error.state(),
          SqlError.Reach.TRANSACTION,
          error.text());
    }
    context.errorNumber = error.number();
    context.rowCount = 0;
    // XACT_ABORT is documented not to cover errors of compilation.
    boolean failsToNest = reach == SqlError.Reach.SCOPE && frame.depth() > 0;
    boolean endsTransaction =
        reach == SqlError.Reach.TRANSACTION
            || (reach != SqlError.Reach.NOTHING && !failsToNest && frame.settings.abortsOnError());
    // An error of compilation can be caught only from outside the batch that has it.
    Frame catcher = reach == SqlError.Reach.SCOPE ? frame.caller : frame;
    if (catcher != null && catcher.isWithinTry() && error.number() != SqlError.UNSUPPORTED) {
      if (endsTransaction || (frame.settings.abortsOnError() && error.number() != 266)) {
        context.transaction.doom();
      }
      throw new Unwind(Target.CATCH, error, reach == SqlError.Reach.SCOPE ? frame.depth() : -1);
    }
    context.response.message(error);
    if (endsTransaction) {
      context.transaction.abort();
    }
    context.response.statementDone(Command.FAILED, Response.NO_COUNT, frame.depth() > 0);
    if (endsTransaction || reach == SqlError.Reach.BATCH) {
      throw new Unwind(Target.BATCH);
    }
    if (reach == SqlError.Reach.SCOPE) {
      throw new Unwind(Target.SCOPE);
    }
  }

  private void run(Statement statement) {
    if (statement instanceof Statement.Block block) {
      block.statements().forEach(this::run);
    } else if (statement instanceof Statement.If conditional) {
      List<Boolean> result = test(conditional.condition());
      Statement chosen =
          result.isEmpty() ? null : result.get(0) ? conditional.then() : conditional.otherwise();
      if (chosen != null) {
        run(chosen);
      }
    } else if (statement instanceof Statement.While loop) {
      loop(loop);
    } else if (statement instanceof Statement.Try guarded) {
      guard(guarded);
    } else if (statement instanceof Statement.Jump jump) {
      throw new Unwind(Target.valueOf(jump.keyword()));
    } else if (statement instanceof Statement.Execute call) {
      procedures.execute(call);
    } else if (statement instanceof Statement.ExecuteText dynamic) {
      procedures.execute(dynamic);
    } else {
      step(() -> statements.execute(statement));
    }
  }

  /** Empty if the condition failed. */
  private List<Boolean> test(Expression condition) {
    List<Boolean> result = new ArrayList<>();
    step(
        () -> {
          result.add(context.holds(condition));
          return Outcome.SILENT;
        });
    return result;
  }

  private void loop(Statement.While loop) {
    while (test(loop.condition()).contains(true)) {
      try {
        run(loop.body());
      } catch (Unwind unwind) {
        if (unwind.target == Target.BREAK) {
          return;
        }
        if (unwind.target != Target.CONTINUE) {
          throw unwind;
        }
      }
    }
  }

  private void guard(Statement.Try guarded) {
    Frame frame = context.frame;
    SqlError outer = frame.caught;
    frame.openTries++;
    try {
      run(guarded.body());
      return;
    } catch (Unwind unwind) {
      if (unwind.target != Target.CATCH || unwind.blindDepth == frame.depth()) {
        throw unwind;
      }
      frame.caught = unwind.error;
    } finally {
      frame.openTries--;
    }
    try {
      run(guarded.handler());
    } finally {
      frame.caught = outer;
    }
  }
}
