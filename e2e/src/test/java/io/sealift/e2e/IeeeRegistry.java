package io.sealift.e2e;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealift.testkit.TestServers;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** The IEEE's registry of MAC address blocks, from Debian's ieee-data. */
final class IeeeRegistry {
  private static final List<String> COLUMNS =
      List.of("registry", "assignment", "organization", "address");

  private IeeeRegistry() {}

  static List<List<String>> rows() throws IOException {
    try (CSVParser parser = CSVParser.parse(TestServers.ieeeRegistry(), UTF_8, CSVFormat.RFC4180)) {
      return parser.stream().skip(1).map(CSVRecord::toList).toList();
    }
  }

  /** Makes a source table of the rows. */
  static String load(List<List<String>> rows) {
    String table = Databases.uniqueName("oui");
    Databases.source()
        .execute(
            "CREATE TABLE "
                + table
                + " ("
                + String.join(" String, ", COLUMNS)
                + " String) ENGINE = MergeTree ORDER BY assignment");
    String escaped =
        rows.stream()
            .map(
                row ->
                    row.stream()
                        .map(
                            cell ->
                                HexFormat.of().withPrefix("\\x").formatHex(cell.getBytes(UTF_8)))
                        .collect(Collectors.joining("\t", "", "\n")))
            .collect(Collectors.joining());
    Databases.source()
        .insert("INSERT INTO " + table + " FORMAT TabSeparated", escaped.getBytes(UTF_8));
    return table;
  }

  static List<List<String>> inSource(String table) {
    return Databases.source()
        .execute("SELECT hex(" + String.join("), hex(", COLUMNS) + ") FROM " + table)
        .lines()
        .map(
            line ->
                Stream.of(line.split("\t", -1))
                    .map(hex -> new String(HexFormat.of().parseHex(hex), UTF_8))
                    .toList())
        .toList();
  }

  static List<List<String>> inTarget(String table) {
    return Databases.target("SELECT " + String.join(", ", COLUMNS) + " FROM dbo." + table);
  }

  /** The digest of rows of text, written from its definition. */
  static String digest(List<List<String>> rows) throws NoSuchAlgorithmException {
    BigInteger sum = BigInteger.ZERO;
    for (List<String> row : rows) {
      MessageDigest hash = MessageDigest.getInstance("SHA-256");
      for (String cell : row) {
        byte[] units = cell.getBytes(UTF_16LE);
        hash.update(ByteBuffer.allocate(5).put((byte) 1).putInt(units.length).array());
        hash.update(units);
      }
      sum = sum.add(new BigInteger(1, hash.digest()));
    }
    return String.format("%064x", sum.mod(BigInteger.TWO.pow(256)));
  }
}
