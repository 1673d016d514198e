package io.sealift.sandbox.standin.translation;

import io.sealift.sandbox.standin.catalog.Column;
import io.sealift.sandbox.standin.catalog.Names;
import io.sealift.sandbox.standin.types.Conversion;
import io.sealift.sandbox.standin.types.SqlError;
import io.sealift.sandbox.standin.types.SqlType;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A translated query. */
public record Plan(String sql, List<Output> outputs) {
  /** The name is empty for an expression with no alias. */
  public record Output(String name, Typed value, @Nullable Column column) {}

  public List<SqlType> types() {
    return outputs.stream().map(output -> output.value().type()).toList();
  }

  /** The same rows in other types. */
  public String convertedTo(List<SqlType> types, Conversion occasion) {
    if (types.equals(types())) {
      return sql;
    }
    StringJoiner list = new StringJoiner(",");
    for (int index = 0; index < types.size(); index++) {
      Typed value = outputs.get(index).value();
      Typed column = value.isConstant() ? value : Typed.column("q.c" + index, value.type(), true);
      list.add(Casts.convert(column, types.get(index), occasion).sql());
    }
    return "SELECT " + list + " FROM " + aliased("q");
  }

  /** The names that the columns have in a view or derived table: the given ones, or their own. */
  public List<String> columnNames(String table, List<String> given) {
    List<String> names = given.isEmpty() ? outputs.stream().map(Output::name).toList() : given;
    if (names.size() != outputs.size()) {
      throw new SqlError(
          names.size() < outputs.size() ? 8158 : 8159,
          "'" + table + "' has another number of columns than its column list.");
    }
    if (names.contains("")) {
      throw new SqlError(
          8155,
          "No column name was specified for column "
              + (names.indexOf("") + 1)
              + " of '"
              + table
              + "'.");
    }
    if (names.stream().map(Names::key).distinct().count() < names.size()) {
      throw new SqlError(8156, "A column was specified multiple times for '" + table + "'.");
    }
    return names;
  }

  /** As a derived table with the columns c0, c1 and so on. */
  String aliased(String alias) {
    return IntStream.range(0, outputs.size())
        .mapToObj(index -> "c" + index)
        .collect(Collectors.joining(",", "(" + sql + ") " + alias + "(", ")"));
  }
}
