package io.sealift.sqlserver;

import static io.sealift.sqlserver.TextRows.row;
import static io.sealift.sqlserver.TextRows.rowsOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealift.core.digest.Digest;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.manifest.Manifest.Quality;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GatesTest {
  @RegisterExtension static final TestDatabase database = new TestDatabase();

  @Test
  void anEmptySourceCreatesAnEmptyTargetAndMayLeaveItEmpty() {
    TestTransfer transfer = database.transfer("id int");

    assertThat(transfer.admit().publish().digest()).isEqualTo(Digest.EMPTY);
    assertThat(transfer.admit().publish().sequence()).isEqualTo(2);
    assertThat(transfer.rows()).isEmpty();
  }

  @Test
  void anEmptySourceRemovesRowsOnlyWhenAllowed() {
    TestTransfer transfer = database.existing("id int");
    transfer.sql("INSERT INTO @ VALUES (1)");
    assertThat(transfer.admit().refused(ErrorCode.QUALITY_FAILED).message())
        .contains("allow_empty: true");
    assertThat(transfer.values("id")).containsExactly("1");

    transfer.quality = new Quality(true, 0, null, List.of(), List.of());
    transfer.admit().publish();

    assertThat(transfer.rows()).isEmpty();
  }

  @Test
  void minRowsCountsAllChunks() {
    TestTransfer transfer = database.transfer("id int");
    transfer.quality = new Quality(false, 3, null, List.of(), List.of());
    TestRun run = transfer.admit().stage(rowsOf("1", "2"));
    run.refused(ErrorCode.QUALITY_FAILED);

    assertThat(run.stage(rowsOf("3")).publish().digest().rows()).isEqualTo(3);
  }

  @Test
  void aTargetMayShrinkByExactlyItsLimit() {
    TestTransfer transfer = database.existing("id int");
    transfer.sql("INSERT INTO @ VALUES (1), (2), (3), (4), (5)");
    transfer.quality = new Quality(false, 0, 39, List.of(), List.of());
    transfer.admit().stage(rowsOf("1", "2", "3")).refused(ErrorCode.QUALITY_FAILED);
    assertThat(transfer.rows()).hasSize(5);

    transfer.quality = new Quality(false, 0, 40, List.of(), List.of());
    transfer.deliver(rowsOf("1", "2", "3"));

    assertThat(transfer.rows()).hasSize(3);
  }

  @Test
  void notNullNamesTheColumnThatHoldsANullInAnyChunk() {
    TestTransfer transfer = database.transfer("free int", "needed int");
    transfer.quality = new Quality(false, 0, null, List.of("needed"), List.of());
    transfer.deliver(List.of(row(null, "1")));

    TestRun run = transfer.admit().stage(List.of(row("1", null))).stage(List.of(row("2", "2")));

    assertThat(run.refused(ErrorCode.QUALITY_FAILED).column()).isEqualTo("needed");
  }

  @Test
  void uniqueFindsAKeyThatTwoChunksShareAndQuotesNoValue() {
    TestTransfer transfer = database.transfer("n int", "word nvarchar(max)", "other int");
    transfer.quality =
        new Quality(false, 0, null, List.of(), List.of(List.of("other"), List.of("n", "word")));
    transfer.deliver(List.of(row("1", "planted", "1"), row("2", "planted", "2")));

    Failure failure =
        transfer
            .admit()
            .stage(List.of(row("1", "planted", "1")))
            .stage(List.of(row("1", "a longer word", "2"), row("1", "planted", "3")))
            .refused(ErrorCode.QUALITY_FAILED);

    assertThat(failure.message()).contains("n, word").doesNotContain("planted");
  }

  @Test
  void uniqueTellsApartWhatSqlEqualityDoesNot() {
    TestTransfer transfer = database.transfer("word nvarchar(5)", "bytes varbinary(5)");
    transfer.quality =
        new Quality(false, 0, null, List.of(), List.of(List.of("word"), List.of("bytes")));

    transfer.deliver(List.of(row("a", "01"), row("A", "0100"), row("a ", ""), row(null, null)));

    assertThat(transfer.rows()).hasSize(4);
  }
}
