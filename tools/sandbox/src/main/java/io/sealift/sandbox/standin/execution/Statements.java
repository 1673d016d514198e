package io.sealift.sandbox.standin.execution;

import io.sealift.sandbox.standin.catalog.Catalog;
import io.sealift.sandbox.standin.catalog.Names;
import io.sealift.sandbox.standin.tds.Command;
import io.sealift.sandbox.standin.tsql.Definition;
import io.sealift.sandbox.standin.tsql.Expression;
import io.sealift.sandbox.standin.tsql.Statement;
import io.sealift.sandbox.standin.types.Kind;
import io.sealift.sandbox.standin.types.SqlError;
import io.sealift.sandbox.standin.types.SqlType;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the statements that have no others inside them. */
final class Statements {
  private static final SqlType MESSAGE = SqlType.sized(Kind.NVARCHAR, 2048);

  private final Context context;
  private final Modifications modifications;
  private final Definitions definitions;
  private @Nullable BulkLoad announcedLoad;

  Statements(Context context, Modifications modifications) {
    this.context = context;
    this.modifications = modifications;
    this.definitions = new Definitions(context);
  }

  /** The load that the last request announced with INSERT BULK, if it did. */
  Optional<BulkLoad> takeAnnouncedLoad() {
    Optional<BulkLoad> load = Optional.ofNullable(announcedLoad);
    announcedLoad = null;
    return load;
  }

  void dropTemporaryTables(Frame frame) {
    if (!frame.temporaryTables.isEmpty() && !frame.inTrigger && context.backend.isUsable()) {
      context.backend.endStatement(false);
      definitions.define(new Definition.Drop("U", List.copyOf(frame.temporaryTables), true));
      context.backend.endStatement(true);
    }
  }

  Outcome execute(Statement statement) {
    if (statement instanceof Statement.Select select) {
      return new Selection(context).run(select.query());
    } else if (statement instanceof Statement.Assign assign) {
      context.frame.variables.put(
          assign.variable(),
          context.evaluate(assign.value(), context.frame.typeOf(assign.variable())));
      return Outcome.counted(Command.OTHER, 1);
    } else if (statement instanceof Statement.SetOptions set) {
      set.options().forEach(option -> context.settings().set(option, set.value()));
    } else if (context.settings().formatOnly()) {
      return Outcome.SILENT;
    } else if (statement instanceof Statement.SetIdentityInsert set) {
      modifications.setIdentityInsert(set);
    } else if (statement instanceof Statement.Transaction transaction) {
      transact(transaction);
    } else if (statement instanceof Statement.Throw thrown) {
      throw thrown(thrown.arguments());
    } else if (statement instanceof Statement.RaiseError raised) {
      raise(raised.arguments());
    } else if (statement instanceof Statement.Print print) {
      context.response.message(new SqlError(0, 0, 1, SqlError.Reach.NOTHING, text(print.text())));
    } else if (statement instanceof Statement.WaitFor wait) {
      Object ticks = context.evaluate(wait.delay(), SqlType.of(Kind.TIME)).content();
      context.backend.number("SELECT 1 FROM pg_sleep(" + ticks + "/1e7)");
    } else if (statement instanceof Statement.Use use) {
      if (!Names.same(use.database(), Catalog.DATABASE)) {
        throw new SqlError(
            911,
            "Database '"
                + use.database()
                + "' does not exist. Make sure that the name is entered correctly.");
      }
      context.response.changeDatabase(Catalog.DATABASE);
    } else {
      return write(statement);
    }
    return Outcome.SILENT;
  }

  private Outcome write(Statement statement) {
    context.beginImplicitly();
    context.transaction.checkWritable();
    if (statement instanceof Statement.Define define) {
      return Outcome.of(definitions.define(define.definition()));
    }
    if (statement instanceof Statement.Secure secure) {
      context.permissions.execute(secure.security());
      return Outcome.of(Command.ALTER);
    }
    if (statement instanceof Statement.InsertBulk bulk) {
      announcedLoad = BulkLoad.announce(context, bulk);
      return Outcome.SILENT;
    }
    return modifications.execute(statement);
  }

  private void transact(Statement.Transaction statement) {
    if (context.frame.inTrigger) {
      throw statement.action().equals("ROLLBACK")
          ? new SqlError(3609, "The transaction ended in the trigger. The batch has been aborted.")
          : SqlError.unsupported(statement.action() + " TRANSACTION in a trigger");
    }
    switch (statement.action()) {
      case "BEGIN" -> {
        context.beginImplicitly();
        context.transaction.begin(statement.name());
      }
      case "COMMIT" -> context.transaction.commit();
      case "ROLLBACK" -> context.transaction.rollBack(statement.name());
      default -> context.transaction.save(statement.name());
    }
  }

  private SqlError thrown(List<Expression> arguments) {
    if (arguments.isEmpty()) {
      SqlError caught = context.frame.caught;
      return caught == null
          ? new SqlError(
              10704, "To rethrow an error, a THROW statement must be used inside a CATCH block.")
          : new SqlError(
              caught.number(),
              caught.severity(),
              caught.state(),
              SqlError.Reach.BATCH,
              caught.text());
    }
    int number = integer(arguments.get(0), SqlType.INT);
    if (number < 50_000) {
      return new SqlError(
          35100,
          "Error number "
              + number
              + " in the THROW statement is outside the valid range. Specify an error number in the"
              + " valid range of 50000 to 2147483647.");
    }
    return new SqlError(
        number,
        16,
        integer(arguments.get(2), SqlType.of(Kind.TINYINT)),
        SqlError.Reach.BATCH,
        text(arguments.get(1)));
  }

  private void raise(List<Expression> arguments) {
    int severity = integer(arguments.get(1), SqlType.INT);
    if (!context.evaluate(arguments.get(0)).type().kind().isText() || severity > 18) {
      throw SqlError.unsupported("RAISERROR with a message number or a fatal severity");
    }
    SqlError error =
        new SqlError(
            50_000,
            severity,
            integer(arguments.get(2), SqlType.INT),
            SqlError.Reach.NOTHING,
            text(arguments.get(0)));
    if (severity > 10) {
      throw error;
    }
    context.response.message(error);
  }

  private int integer(Expression expression, SqlType type) {
    return context.evaluate(expression, type).content() instanceof Long number
        ? number.intValue()
        : 0;
  }

  private String text(Expression expression) {
    return Objects.toString(context.evaluate(expression, MESSAGE).content(), "");
  }
}
