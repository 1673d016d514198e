package io.sealift.sandbox.standin.execution;

import io.sealift.sandbox.standin.catalog.Column;
import io.sealift.sandbox.standin.postgres.Backend;
import io.sealift.sandbox.standin.postgres.Cells;
import io.sealift.sandbox.standin.tds.Command;
import io.sealift.sandbox.standin.tds.Response;
import io.sealift.sandbox.standin.tds.ResultColumn;
import io.sealift.sandbox.standin.translation.Plan;
import io.sealift.sandbox.standin.translation.Translator;
import io.sealift.sandbox.standin.tsql.Query;
import io.sealift.sandbox.standin.types.Conversion;
import io.sealift.sandbox.standin.types.SqlError;
import io.sealift.sandbox.standin.types.SqlType;
import io.sealift.sandbox.standin.types.Value;
import java.util.List;

/** Runs one SELECT, which either returns rows or assigns variables. */
final class Selection {
  private final Context context;
  private final Translator translator;

  Selection(Context context) {
    this.context = context;
    this.translator = new Translator(context);
  }

  Outcome run(Query query) {
    Query.Select first = firstSelect(query);
    if (first.from() != null) {
      context.beginImplicitly();
    }
    List<String> variables =
        first.items().stream().map(Query.Item::variable).filter(name -> !name.isEmpty()).toList();
    if (!variables.isEmpty() && variables.size() < first.items().size()) {
      throw new SqlError(
          141,
          "A SELECT statement that assigns a value to a variable must not be combined with"
              + " data-retrieval operations.");
    }
    Plan plan = translator.query(query);
    return variables.isEmpty() ? send(plan) : assign(plan, variables);
  }

  private static Query.Select firstSelect(Query query) {
    if (query instanceof Query.Combination combination) {
      return firstSelect(combination.parts().get(0));
    } else if (query instanceof Query.Ordered ordered) {
      return firstSelect(ordered.query());
    }
    return query instanceof Query.With with ? firstSelect(with.query()) : (Query.Select) query;
  }

  private Outcome send(Plan plan) {
    List<ResultColumn> columns = plan.outputs().stream().map(Selection::describe).toList();
    Response response = context.response;
    if (context.settings().formatOnly()) {
      response.columns(columns);
      return new Outcome(Command.SELECT, 0, true);
    }
    SqlType[] types = plan.types().toArray(SqlType[]::new);
    int limit = context.settings().rowLimit();
    long rows =
        context.backend.copyOut(
            limit == 0 ? plan.sql() : "SELECT * FROM (" + plan.sql() + ") limited LIMIT " + limit,
            new Backend.RowSink() {
              @Override
              public void start() {
                response.columns(columns);
              }

              @Override
              public void row(byte[] message, int offset) {
                response.row(types, message, offset);
              }
            });
    return new Outcome(Command.SELECT, rows, true);
  }

  private static ResultColumn describe(Plan.Output output) {
    Column column = output.column();
    return new ResultColumn(
        output.name(),
        output.value().type(),
        output.value().nullable(),
        column != null && column.identity(),
        column != null && column.isComputed());
  }

  private Outcome assign(Plan plan, List<String> variables) {
    List<SqlType> types = variables.stream().map(context.frame::typeOf).toList();
    long rows =
        context.backend.copyOut(
            plan.convertedTo(types, Conversion.IMPLICIT),
            (message, offset) -> {
              List<Value> values = Cells.readRow(message, offset, types);
              for (int index = 0; index < values.size(); index++) {
                context.frame.variables.put(variables.get(index), values.get(index));
              }
            });
    if ((rows > 1 || variables.size() > 1) && variables.stream().anyMatch(translator::hasRead)) {
      throw SqlError.unsupported("a SELECT that reads a variable which it has assigned");
    }
    return Outcome.counted(Command.SELECT, rows);
  }
}
