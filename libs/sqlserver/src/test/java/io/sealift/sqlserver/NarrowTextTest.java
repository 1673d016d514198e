package io.sealift.sqlserver;

import static io.sealift.sqlserver.TestRun.failure;
import static io.sealift.sqlserver.TextRows.row;
import static io.sealift.sqlserver.TextRows.rowsOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What only the server can tell about a char or varchar column. */
class NarrowTextTest {
  @RegisterExtension static final TestDatabase database = new TestDatabase();

  @Test
  void aCharacterThatTheCodePageLacksIsRefusedByColumn() {
    TestRun run =
        database
            .existing(
                "plain varchar(10) COLLATE SQL_Latin1_General_CP1_CI_AS",
                "numeral varchar(10) COLLATE SQL_Latin1_General_CP1_CI_AS")
            .admit();

    Failure failure =
        failure(ErrorCode.VALUE_INEXACT, () -> run.stage(List.of(row("é", "secret Ⅳ"))));

    assertThat(failure.column()).isEqualTo("numeral");
    assertThat(failure.message()).doesNotContain("secret");
  }

  @Test
  void textThatOutgrowsItsColumnInTheCodePageIsRefusedByColumn() {
    TestRun run =
        database
            .existing(
                "plain varchar(4) COLLATE Japanese_CI_AS",
                "kanji varchar(4) COLLATE Japanese_CI_AS")
            .admit();

    Failure failure =
        failure(ErrorCode.VALUE_TOO_LONG, () -> run.stage(List.of(row("abcd", "日本語"))));

    assertThat(failure.column()).isEqualTo("kanji");
    assertThat(failure.message()).doesNotContain("日本");
  }

  @Test
  void aColumnThatWouldTrimPaddingRefusesOnlyValuesThatHaveIt() {
    TestTransfer transfer = database.transfer("v varchar(5)");
    transfer.sql("SET ANSI_PADDING OFF", "CREATE TABLE @ (v varchar(5))", "SET ANSI_PADDING ON");
    transfer.deliver(rowsOf("a"));

    assertThat(transfer.admit().stage(rowsOf("b ")).refused(ErrorCode.VALUE_INEXACT).column())
        .isEqualTo("v");
    assertThat(transfer.values("v")).containsExactly("a");
  }
}
