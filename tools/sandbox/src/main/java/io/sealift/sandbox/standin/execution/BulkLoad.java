package io.sealift.sandbox.standin.execution;

import io.sealift.sandbox.standin.catalog.Column;
import io.sealift.sandbox.standin.catalog.Table;
import io.sealift.sandbox.standin.tds.Command;
import io.sealift.sandbox.standin.tds.Request;
import io.sealift.sandbox.standin.tds.WireType;
import io.sealift.sandbox.standin.tds.WireValue;
import io.sealift.sandbox.standin.tsql.Batch;
import io.sealift.sandbox.standin.tsql.Statement;
import io.sealift.sandbox.standin.types.SqlError;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A bulk load: the INSERT BULK statement, then a message of rows that streams into COPY. */
final class BulkLoad {
  private static final int COLUMNS = 0x81;
  private static final int ROW = 0xd1;
  private static final int DONE = 0xfd;
  private static final int FLUSH_BYTES = 1 << 16;

  private final Context context;
  private final Statement.InsertBulk statement;

  private BulkLoad(Context context, Statement.InsertBulk statement) {
    this.context = context;
    this.statement = statement;
  }

  static BulkLoad announce(Context context, Statement.InsertBulk statement) {
    BulkLoad load = new BulkLoad(context, statement);
    Table table = load.open();
    List<Column> columns = Modifications.assignable(context, table, statement.columns());
    if (table.identity().filter(columns::contains).isPresent()) {
      context.permissions.requireAlter(table, statement.table());
    }
    if (statement.options().contains("FIRE_TRIGGERS") && !table.triggers().isEmpty()) {
      throw SqlError.unsupported("FIRE_TRIGGERS");
    }
    return load;
  }

  Outcome receive(Request request) {
    Table table = open();
    List<Column> columns = Modifications.assignable(context, table, statement.columns());
    if (request.unsignedByte() != COLUMNS || request.unsignedShort() != columns.size()) {
      throw new SqlError(
          4804,
          "While reading the column metadata from the bcp client, the column count did not match"
              + " INSERT BULK.");
    }
    BulkColumn[] readers = new BulkColumn[columns.size()];
    for (int index = 0; index < readers.length; index++) {
      // The user type and the flags.
      request.little(6);
      WireValue value = new WireValue(WireType.read(request));
      request.text(request.unsignedByte());
      readers[index] =
          new BulkColumn(
              index + 1, value, columns.get(index), replacementOfNull(columns.get(index)));
    }
    List<String> stored =
        columns.stream().filter(column -> !column.isRowVersion()).map(Column::stored).toList();
    long rows =
        context.backend.copyIn(
            table.stored() + " (" + String.join(",", stored) + ")",
            buffer -> {
              while (buffer.size() < FLUSH_BYTES) {
                int token = request.hasMore() ? request.unsignedByte() : DONE;
                if (token == DONE) {
                  // The client may still withdraw the message with its last packet.
                  while (request.hasMore()) {
                    request.unsignedByte();
                  }
                  return false;
                }
                if (token != ROW) {
                  throw new SqlError(
                      4804,
                      "While reading current row from host, an incorrect token was encountered.");
                }
                buffer.big(stored.size(), 2);
                for (BulkColumn reader : readers) {
                  reader.copy(request, buffer);
                }
              }
              return true;
            });
    table
        .identity()
        .filter(columns::contains)
        .ifPresent(identity -> Modifications.reseed(context, table, identity));
    return Outcome.counted(Command.BULK_INSERT, rows);
  }

  private Table open() {
    Table opened =
        context.write(
            statement.table(),
            statement.options().contains("TABLOCK") ? Set.of("TABLOCK") : Set.of(),
            "INSERT");
    if (opened.predicates().stream().anyMatch(Table.Predicate::blocks)) {
      throw SqlError.unsupported("a bulk load under a block predicate");
    }
    return opened;
  }

  private @Nullable Object replacementOfNull(Column column) {
    return column.fallback().isEmpty() || statement.options().contains("KEEP_NULLS")
        ? null
        : context.evaluate(Batch.expression(column.fallback()), column.type()).content();
  }
}
