package io.sealift.sandbox.standin;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealift.sandbox.DebianPackages;
import io.sealift.sandbox.UnpackedPackage;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** FreeTDS shares no code with Microsoft's driver, so it checks the protocol a second time. */
class FreeTdsTest extends StandInTest {
  private static final String ROWS =
      """
      1\tZażółć 😀\t-12.50\t2024-02-29 01:02:03.997\t1.5\t00112233-4455-6677-8899-AABBCCDDEEFF\tdead
      2\t\t\t\t\t\t
      """;

  @TempDir Path directory;

  @Test
  void tsqlRunsBatchesAndShowsErrors() throws Exception {
    String table = SqlClient.newName();
    String script =
        "CREATE TABLE "
            + table
            + " (n int, t nvarchar(max), d decimal(9,2))\nINSERT "
            + table
            + " VALUES (7, N'Жук', -1.5)\ngo\nSELECT * FROM "
            + table
            + "\ngo\nSELECT * FROM missing\ngo\n";
    assertThat(
            run(
                script,
                "tsql",
                "-S",
                "standin",
                "-U",
                SqlClient.USERNAME,
                "-P",
                SqlClient.PASSWORD,
                "-o",
                "q"))
        .contains("7\tЖук\t-1.50", "Msg 208");
  }

  @Test
  void freebcpLoadsAndUnloadsATable() throws Exception {
    String table =
        client.table(
            "n int NOT NULL, t nvarchar(max), d decimal(9,2), w datetime, f float, g"
                + " uniqueidentifier, b varbinary(9)");
    Files.writeString(directory.resolve("in"), ROWS);
    for (String direction : List.of("in", "out")) {
      assertThat(
              run(
                  "",
                  "freebcp",
                  table,
                  direction,
                  direction,
                  "-c",
                  "-S",
                  "standin",
                  "-U",
                  SqlClient.USERNAME,
                  "-P",
                  SqlClient.PASSWORD))
          .contains("2 rows copied");
    }
    assertThat(client.run("SELECT * FROM " + table + " ORDER BY n"))
        .containsExactly(
            "1|Zażółć 😀|-12.50|2024-02-29"
                + " 01:02:03.997|1.5|00112233-4455-6677-8899-AABBCCDDEEFF|DEAD",
            "2|null|null|null|null|null|null");
    assertThat(directory.resolve("out")).content(StandardCharsets.UTF_8).isEqualTo(ROWS);
  }

  private String run(String input, String program, String... arguments) throws Exception {
    UnpackedPackage freeTds = DebianPackages.shared().unpack("freetds-bin");
    Path configuration =
        Files.writeString(
            directory.resolve("freetds.conf"),
            "[standin]\nhost = 127.0.0.1\nport = "
                + SqlClient.SERVER.port()
                + "\ntds version = 7.4\nclient charset = UTF-8\n");
    ProcessBuilder builder = new ProcessBuilder(freeTds.resolve("usr/bin/" + program).toString());
    builder.command().addAll(List.of(arguments));
    builder.environment().putAll(freeTds.environment());
    builder.environment().put("FREETDSCONF", configuration.toString());
    builder.environment().put("LC_ALL", "C.UTF-8");
    Process process =
        builder
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectInput(Files.writeString(directory.resolve("input"), input).toFile())
            .start();
    try {
      return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    } finally {
      process.destroy();
    }
  }
}
