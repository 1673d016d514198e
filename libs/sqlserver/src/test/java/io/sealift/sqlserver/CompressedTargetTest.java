package io.sealift.sqlserver;

import static io.sealift.sqlserver.TextRows.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CompressedTargetTest {
  @RegisterExtension static final TestDatabase database = new TestDatabase();

  private static final String COLUMNS = "id int NOT NULL, f float, r real, word nvarchar(9)";

  static Stream<String> definitions() {
    String table = "CREATE TABLE @ (" + COLUMNS + ")";
    return Stream.of(
        table + "; CREATE CLUSTERED COLUMNSTORE INDEX packed ON @",
        table + "; CREATE NONCLUSTERED COLUMNSTORE INDEX packed ON @ (id, f, r)",
        table + "; CREATE INDEX packed ON @ (f, r) WITH (DATA_COMPRESSION = ROW)",
        table + " WITH (DATA_COMPRESSION = PAGE)");
  }

  @ParameterizedTest
  @MethodSource("definitions")
  void itIsRefreshedAndStaysCompressedButTakesNoNegativeZero(String definition) {
    TestTransfer transfer = database.transfer(COLUMNS.split(", "));
    transfer.sql(definition, "INSERT INTO @ (id) VALUES (9)");
    List<List<String>> rows = List.of(row("1", "0.0", "0.0", "a "), row("2", "-0.1", null, "A"));

    transfer.deliver(rows);
    Failure failure =
        transfer
            .admit()
            .stage(rows)
            .stage(List.of(row("3", "-0.0", "-0.0", "")))
            .refused(ErrorCode.VALUE_INEXACT);

    assertThat(failure.column()).isEqualTo("f");
    assertThat(failure.message()).contains("column f and in r", "+ 0");
    assertThat(transfer.rows()).containsExactlyInAnyOrderElementsOf(rows);
  }

  @Test
  void aPlainTargetKeepsANegativeZero() {
    TestTransfer transfer = database.existing("f float", "r real");

    transfer.deliver(List.of(row("-0.0", "-0.0")));

    assertThat(transfer.rows()).containsExactly(row("-0.0", "-0.0"));
  }
}
