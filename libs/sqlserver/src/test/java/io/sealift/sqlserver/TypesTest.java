package io.sealift.sqlserver;

import static io.sealift.sqlserver.TextRows.row;
import static io.sealift.sqlserver.TextRows.rowsOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sealift.core.audit.Audit;
import io.sealift.core.digest.Digest;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TypesTest {
  @RegisterExtension static final TestDatabase database = new TestDatabase();

  private static final String NINES = "9".repeat(38);

  /** Each value is written as the check below reads it. */
  static Stream<Arguments> extremes() {
    return Stream.of(
        type("bit", "0", "1"),
        type("tinyint", "0", "127", "128", "255"),
        type("smallint", "-32768", "32767"),
        type("int", "-2147483648", "2147483647"),
        type("bigint", "-9223372036854775808", "9223372036854775807"),
        type("real", "0.1", "-3.4028235E38", Float.toString(Float.MIN_NORMAL), "0.0", "-0.0"),
        type("float", "0.1", "1.7976931348623157E308", "-2.2250738585072014E-308", "0.0", "-0.0"),
        type("decimal(20,0)", "18446744073709551615", "4294967296", "0"),
        type("decimal(38,0)", NINES, "-" + NINES),
        type("decimal(38,38)", "0." + NINES, "-0." + "0".repeat(37) + "1", "0." + "0".repeat(38)),
        type("decimal(9,2)", "9999999.99", "-0.01", "0.00"),
        type("money", "922337203685477.5807", "-922337203685477.5808", "0.0001"),
        type("smallmoney", "214748.3647", "-214748.3648"),
        type("nvarchar(max)", "", "NULL", "a\r\n\tb ", "Жук \"x\", y", "😀e\u0301", "\ufeffmark"),
        type("nvarchar(max)", "ж".repeat(4000), "short"),
        type("nvarchar(max)", "ж".repeat(4001), "😀".repeat(100_000), ""),
        type("nvarchar(4)", "AB\0\0", "a\0b"),
        type("nchar(3)", "abc", "ж  "),
        type("varchar(10)", "", "plain", "café "),
        type("varchar(8000)", "x".repeat(8000)),
        type("varchar(max)", "x".repeat(2600), "é"),
        type("varchar(max)", "x".repeat(9000), ""),
        type("char(3)", "abc", "a  "),
        type("varbinary(max)", "", "00DEADBEEF00"),
        type("varbinary(max)", "AB".repeat(8001), "00"),
        type("varbinary(16)", "", "00", "FF".repeat(16)),
        type("binary(2)", "0000", "FF00"),
        type("date", "0001-01-01", "1582-10-10", "1969-12-31", "9999-12-31"),
        type("time(0)", "00:00:00", "23:59:59"),
        type("time(7)", "00:00:00.0000001", "23:59:59.9999999"),
        type("datetime2(0)", "0001-01-01 00:00:00", "2024-03-10 02:30:00", "9999-12-31 23:59:59"),
        type("datetime2(3)", "1965-12-12 12:12:12.123"),
        type("datetime2(7)", "1582-10-10 00:00:00.0000001", "9999-12-31 23:59:59.9999999"),
        type(
            "datetime",
            "1753-01-01 00:00:00.000",
            "2024-01-13 00:00:00.010",
            "9999-12-31 23:59:59.990"),
        type("smalldatetime", "1900-01-01 00:00:00.000", "2079-06-06 23:59:00.000"),
        type("datetimeoffset(0)", "0001-01-01 00:00:00", "2024-05-01 12:00:00"),
        type("datetimeoffset(7)", "1582-10-10 00:00:00.0000001", "9999-12-31 23:59:59.9999999"),
        type("uniqueidentifier", "00112233-4455-6677-8899-AABBCCDDEEFF"));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("extremes")
  void everyTypeKeepsItsExtremesAndNull(String type, List<String> values) {
    TestTransfer transfer = database.transfer("v " + type);
    List<String> cells = new ArrayList<>(values);
    cells.add(null);

    transfer.deliver(rowsOf(cells.toArray(String[]::new)));

    assertThat(textOf(transfer, type)).containsExactlyInAnyOrderElementsOf(cells);
    assertThat(transfer.inspect().layout().columns().get(0).type()).hasToString(type);
    assertThat(transfer.audit().verdict()).isEqualTo(Audit.Verdict.INTACT);
  }

  static Stream<Arguments> vectors() throws IOException {
    List<Arguments> vectors = new ArrayList<>();
    for (JsonNode vector :
        new ObjectMapper()
            .readTree(TypesTest.class.getResource("/digest.json").openStream())
            .get("vectors")) {
      vectors.add(arguments(vector.get("name").asText(), vector));
    }
    return vectors.stream();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("vectors")
  void aTableReadsBackToThePublishedDigest(String name, JsonNode vector) {
    JsonNode types = vector.get("types");
    TestRun run =
        database
            .transfer(
                IntStream.range(0, types.size())
                    .mapToObj(i -> "v" + i + " " + types.get(i).asText())
                    .toArray(String[]::new))
            .admit();
    List<List<String>> rows =
        vector
            .get("rows")
            .valueStream()
            .map(row -> row.valueStream().map(JsonNode::textValue).toList())
            .toList();

    assertThat(run.stage(rows).publish().digest())
        .isEqualTo(new Digest(rows.size(), vector.get("digest").asText()));
  }

  @Test
  void rowsWiderThanAPageArrive() {
    TestTransfer transfer =
        database.transfer(
            IntStream.range(0, 12)
                .mapToObj(i -> "v" + i + " nvarchar(max)")
                .toArray(String[]::new));
    List<String> wide = IntStream.range(0, 12).mapToObj(i -> "ж".repeat(350 * i)).toList();

    transfer.deliver(List.of(wide));

    assertThat(transfer.rows()).containsExactly(wide);
  }

  @Test
  void chunksStagedWithDifferentBoundsArePublishedTogether() {
    TestTransfer transfer = database.transfer("v nvarchar(max)");
    String longer = "b".repeat(5000);
    TestRun run = transfer.admit().stage(rowsOf("abc")).stage(rowsOf(longer));

    run.publish();

    assertThat(transfer.values("v")).containsExactlyInAnyOrder("abc", longer);
    assertThat(
            run.chunks.stream()
                .map(
                    chunk ->
                        database
                            .column(
                                "SELECT max_length FROM sys.columns WHERE object_id = "
                                    + chunk.objectId())
                            .get(0)))
        .containsExactly("6", "-1");
  }

  private static Arguments type(String type, String... values) {
    return arguments(type, List.of(values));
  }

  /** The server renders temporals itself, so the driver's calendar has no say. */
  private static List<String> textOf(TestTransfer transfer, String type) {
    if (type.startsWith("datetimeoffset")) {
      return transfer.values("CONVERT(varchar(40), v, 121)").stream()
          .map(text -> text == null ? null : text.replace(" +00:00", ""))
          .toList();
    }
    if (type.contains("date") || type.startsWith("time")) {
      return transfer.values("CONVERT(varchar(40), v, 121)");
    }
    return transfer.values("v").stream()
        .map(
            text ->
                text != null && type.startsWith("decimal")
                    ? new BigDecimal(text).toPlainString()
                    : text)
        .toList();
  }
}
