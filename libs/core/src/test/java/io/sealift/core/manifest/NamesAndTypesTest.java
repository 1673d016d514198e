package io.sealift.core.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamesAndTypesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          events             |      | events
          web.Ereignisse ü   | web  | Ereignisse ü
          `a.b`.`c``d`       | a.b  | c`d
          "a.b"."c\\"d"      | a.b  | c"d
          `.inner.view`      |      | .inner.view
          """)
  void clickHouseNamesTakeBackticksAndQuotes(String text, String database, String table) {
    assertThat(TableNames.clickHouse(text)).isEqualTo(new TableName(database, table));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dbo.Order Details  | dbo  | Order Details
          [a.b].[c]]d[]      | a.b  | c]d[
          "a""b" . [c\\]     | a"b  | c\\
          """)
  void sqlServerNamesTakeBracketsAndQuotes(String text, String schema, String table) {
    assertThat(TableNames.sqlServer(text)).isEqualTo(new TableName(schema, table));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "db.dbo.t",
        "dbo.",
        ".t",
        "[t",
        "[]",
        "[a]b",
        "`t`",
        "#t",
        "dbo.t;",
        "dbo.t,",
        "dbo.${TABLE}",
        "a\nb"
      })
  void aMalformedTargetNameIsRefused(String text) {
    assertThatThrownBy(() -> TableNames.sqlServer(text)).isInstanceOf(BadValueException.class);
  }

  @Test
  void namesEndAt128Characters() {
    String longest = "n".repeat(128);
    assertThat(TableNames.sqlServer(longest).name()).isEqualTo(longest);
    assertThat(Words.transfer(longest)).isEqualTo(longest);
    assertThatThrownBy(() -> TableNames.sqlServer(longest + "n.t")).hasMessageContaining("128");
    assertThatThrownBy(() -> Words.transfer(longest + "n")).hasMessageContaining("128");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.b", "a b", "_a", "a__b", "a-", "lägér"})
  void aConnectionMustBeSpellableInTheEnvironment(String text) {
    assertThatThrownBy(() -> Words.connection(text)).hasMessageContaining("SEALIFT_CONNECTIONS_");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INTEGER            | int
          numeric            | decimal(18,0)
          dec(5)             | decimal(5,0)
          Numeric ( 38 , 38 )| decimal(38,38)
          float(24)          | real
          float(25)          | float
          double precision   | float
          datetime2          | datetime2(7)
          time(0)            | time(0)
          datetimeoffset     | datetimeoffset(7)
          NVARCHAR(MAX)      | nvarchar(max)
          nchar(4000)        | nchar(4000)
          varbinary(8000)    | varbinary(8000)
          """)
  void aTypeMeansWhatItDoesInTransactSql(String text, String meaning) {
    assertThat(SqlTypes.parse(text)).hasToString(meaning);
  }

  @Test
  void moneyHasFourDecimals() {
    assertThat(SqlTypes.parse("money").scale()).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "varchar",
        "binary",
        "char(max)",
        "nvarchar(4001)",
        "varchar(8001)",
        "varchar(0)",
        "decimal(39)",
        "decimal(5,6)",
        "decimal(max)",
        "float(54)",
        "time(8)",
        "int(11)",
        "datetime(3)",
        "varchar(1,2)",
        "text",
        "timestamp",
        "int not null",
        "int; select 1",
        "int --"
      })
  void anythingElseIsNoType(String text) {
    assertThatThrownBy(() -> SqlTypes.parse(text)).isInstanceOf(BadValueException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "usre_id,user_id",
    "UserID,user_id",
    "event_tme,event_time",
    "payload,payload_json",
    "di,",
    "zebra,"
  })
  void theNearestNameIsOfferedOnlyWhenItIsNear(String typed, String nearest) {
    assertThat(
            NearestName.of(
                typed, List.of("id", "user_id", "event_type", "event_time", "payload_json")))
        .isEqualTo(Optional.ofNullable(nearest));
  }
}
