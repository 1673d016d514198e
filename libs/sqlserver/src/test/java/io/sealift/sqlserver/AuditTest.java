package io.sealift.sqlserver;

import static io.sealift.sqlserver.TextRows.row;
import static io.sealift.sqlserver.TextRows.rowsOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealift.core.audit.Audit;
import io.sealift.core.audit.Audit.Finding;
import io.sealift.core.audit.Audit.Verdict;
import io.sealift.core.receipt.Receipt;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditTest {
  @RegisterExtension static final TestDatabase database = new TestDatabase();

  private static final List<List<String>> ROWS =
      List.of(row("1", "secret", "1.50"), row("2", "", "2.25"), row("2", "", "2.25"));

  private final TestTransfer transfer =
      database.transfer("id int", "note nvarchar(20)", "price decimal(9,2)");

  @Test
  void onlyTheLatestFullRefreshApplies() {
    transfer.deliver(List.of(row("9", "old", "0.00")));
    Receipt receipt = transfer.deliver(ROWS);

    assertThat(transfer.audit())
        .isEqualTo(
            new Audit(
                transfer.table,
                Verdict.INTACT,
                transfer.table + " agrees with the 1 receipt checked.",
                1,
                1,
                0,
                0,
                3,
                0,
                List.of(
                    new Finding(
                        2,
                        receipt.run(),
                        receipt.key(),
                        null,
                        Verdict.INTACT,
                        receipt.digest(),
                        receipt.digest(),
                        "The rows are exactly the delivered ones."))));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          UPDATE @ SET id = 7 WHERE id = 1                      | CHANGED   | a value differs
          UPDATE @ SET note = N'secret ' WHERE id = 1           | CHANGED   | a value differs
          UPDATE @ SET note = N'SECRET' WHERE id = 1            | CHANGED   | a value differs
          UPDATE @ SET note = NULL WHERE id = 2                 | CHANGED   | a value differs
          DELETE FROM @ WHERE id = 1                            | CHANGED   | now has 2
          INSERT INTO @ SELECT * FROM @ WHERE id = 1            | CHANGED   | now has 4
          DROP TABLE @                                          | CHANGED   | The table is gone
          ALTER TABLE @ ADD extra int                           | INTACT    | exactly
          ALTER TABLE @ DROP COLUMN note                        | UNCHECKED | 'note' has been dropped
          ALTER TABLE @ DROP COLUMN note; DELETE FROM @         | CHANGED   | now has 0
          ALTER TABLE @ DROP COLUMN id; ALTER TABLE @ ADD id int | CHANGED  | a value differs
          """)
  void whatSomeoneElseDidIsFound(String change, Verdict verdict, String message) {
    transfer.deliver(ROWS);
    transfer.sql(change.split(";", -1));

    Audit audit = transfer.audit();

    assertThat(audit.verdict()).isEqualTo(verdict);
    assertThat(audit.findings().get(0).message()).contains(message);
    assertThat(audit.toString()).doesNotContainIgnoringCase("secret");
  }

  @ParameterizedTest(name = "{0} with {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          price decimal(20,4), NOTE varchar(max), id bigint | 1.5    | INTACT
          price decimal(20,4), note nvarchar(20), id int    | 1.5001 | CHANGED
          price float, note nvarchar(20), id int            | 1.5    | UNCHECKED
          """)
  void aRebuiltTableIsJudgedByItsValues(String columns, String price, Verdict verdict) {
    transfer.deliver(ROWS);
    transfer.sql(
        "DROP TABLE @",
        "CREATE TABLE @ (" + columns + ")",
        "INSERT INTO @ (id, note, price) VALUES (1, 'secret', %s), (2, '', 2.25), (2, '', 2.25)"
            .formatted(price));

    Audit audit = transfer.audit();

    assertThat(audit.verdict()).isEqualTo(verdict);
    assertThat(audit.summary()).contains("created again");
  }

  @Test
  void aColumnThatIsLeftToTheServerIsMentionedAndNotCompared() {
    TestTransfer partial = database.existing("loaded int DEFAULT 5", "id int");
    partial.columns = List.of("id int");
    partial.ignoreColumns = List.of("loaded");
    partial.deliver(rowsOf("1"));
    partial.sql("UPDATE @ SET loaded = 6");

    Audit audit = partial.audit();

    assertThat(audit.verdict()).isEqualTo(Verdict.INTACT);
    assertThat(audit.summary()).endsWith("Not every receipt covers the column 'loaded'.");
  }

  @Test
  void withNoReceiptThereIsNothingToCheckAndNothingIsInstalled() {
    assertThat(transfer.audit().verdict()).isEqualTo(Verdict.UNCHECKED);

    String absent = database.reserveSchema();
    transfer.target = new SqlServerTarget(TestDatabase.settings(), absent);
    assertThat(transfer.audit().summary()).contains("has no receipt");
    assertThat(database.hasSchema(absent)).isFalse();
  }

  @Test
  void aTransferWhoseTableWasTakenOverIsToldByWhom() {
    transfer.deliver(ROWS);
    transfer.name = "successor";
    transfer.deliver(ROWS);
    assertThat(transfer.audit().verdict()).isEqualTo(Verdict.INTACT);

    transfer.name = "events";
    assertThat(transfer.audit().verdict()).isEqualTo(Verdict.UNCHECKED);
    assertThat(transfer.audit().summary()).contains("'successor'");
  }
}
