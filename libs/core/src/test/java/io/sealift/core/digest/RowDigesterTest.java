package io.sealift.core.digest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

class RowDigesterTest {
  private record Vector(
      List<String> types, List<List<String>> rows, List<String> rowBytes, Digest digest) {}

  @SuppressWarnings("unchecked")
  static Stream<Named<Vector>> vectors() throws IOException {
    try (InputStream json = RowDigesterTest.class.getResourceAsStream("/digest.json")) {
      Map<String, List<Map<String, Object>>> file =
          (Map<String, List<Map<String, Object>>>)
              new Load(LoadSettings.builder().build()).loadFromInputStream(json);
      return file.get("vectors").stream()
          .map(
              vector -> {
                List<List<String>> rows = (List<List<String>>) vector.get("rows");
                return Named.of(
                    (String) vector.get("name"),
                    new Vector(
                        (List<String>) vector.get("types"),
                        rows,
                        (List<String>) vector.get("row_bytes"),
                        new Digest(rows.size(), (String) vector.get("digest"))));
              });
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"9223372036854775807", "9223372036854775808", "9223372036854775809"})
  void aDecimalAtTheEdgeOfALongIsItsSignAndMagnitude(String digits) {
    for (boolean negative : new boolean[] {false, true}) {
      RowDigester whole = new RowDigester();
      whole.decimal(new BigDecimal((negative ? "-" : "") + digits), 0);
      whole.endRow();
      RowDigester inHalves = new RowDigester();
      inHalves.decimal(negative, 0, Long.parseUnsignedLong(digits));
      inHalves.endRow();

      assertThat(whole.digest()).isEqualTo(inHalves.digest());
    }
  }

  @ParameterizedTest
  @MethodSource("vectors")
  void rowsGiveThePublishedDigestInAnyOrder(Vector vector) {
    List<List<String>> reversed = new ArrayList<>(vector.rows());
    Collections.reverse(reversed);

    assertThat(digest(vector.types(), vector.rows())).isEqualTo(vector.digest());
    assertThat(digest(vector.types(), reversed)).isEqualTo(vector.digest());
  }

  @ParameterizedTest
  @MethodSource("vectors")
  void theHashesOfThePublishedRowBytesAddUpToTheDigest(Vector vector) {
    Digest total = Digest.EMPTY;
    for (int i = 0; i < vector.rows().size(); i++) {
      byte[] hash = Fingerprint.sha256().digest(HexFormat.of().parseHex(vector.rowBytes().get(i)));
      Digest row = digest(vector.types(), List.of(vector.rows().get(i)));
      assertThat(row).isEqualTo(new Digest(1, HexFormat.of().formatHex(hash)));
      total = total.plus(row);
    }
    assertThat(total).isEqualTo(vector.digest());
  }

  @Test
  void aSumWrapsAroundAndKeepsItsLeadingZeros() {
    Digest two = new Digest(1, "0".repeat(63) + "2");

    assertThat(new Digest(4, "f".repeat(64)).plus(two))
        .isEqualTo(new Digest(5, "0".repeat(63) + "1"));
  }

  private static Digest digest(List<String> types, List<List<String>> rows) {
    RowDigester digester = new RowDigester();
    for (List<String> row : rows) {
      for (int i = 0; i < types.size(); i++) {
        if (row.get(i) == null) {
          digester.nullCell();
        } else {
          add(digester, types.get(i), row.get(i));
        }
      }
      digester.endRow();
    }
    return digester.digest();
  }

  private static void add(RowDigester digester, String type, String value) {
    switch (type.replaceAll("\\(.*", "")) {
      case "bit", "tinyint", "smallint", "int", "bigint" -> digester.integer(Long.parseLong(value));
      case "real" -> digester.floating(Float.parseFloat(value));
      case "float" -> digester.floating(Double.parseDouble(value));
      case "money" -> digester.decimal(new BigDecimal(value), 4);
      case "decimal" ->
          digester.decimal(new BigDecimal(value), Integer.parseInt(type.replaceAll(".*,|\\)", "")));
      case "nvarchar", "varchar" -> digester.text(value);
      case "varbinary" -> digester.binary(HexFormat.of().parseHex(value), 0, value.length() / 2);
      case "date" -> digester.date(day(value));
      case "time" -> digester.time(ticks(value));
      case "datetime", "datetime2" ->
          digester.dateTime(day(value.substring(0, 10)), ticks(value.substring(11)));
      case "uniqueidentifier" -> {
        UUID uuid = UUID.fromString(value);
        digester.uuid(uuid.getMostSignificantBits(), uuid.getLeastSignificantBits());
      }
      default -> throw new IllegalArgumentException(type);
    }
  }

  private static int day(String text) {
    return (int) LocalDate.parse(text).toEpochDay();
  }

  private static long ticks(String text) {
    return LocalTime.parse(text).toNanoOfDay() / 100;
  }
}
