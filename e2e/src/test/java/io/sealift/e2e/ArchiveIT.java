package io.sealift.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveIT {
  @Test
  void theArchiveDeliversATableFromAnAwkwardPlaceWithNoMaven(@TempDir Path directory)
      throws IOException {
    String version = System.getProperty("sealift.test.version");
    Path archive = directory.resolve("sealift-" + version + ".tar.gz");
    assertThat(
            run(Map.of(), Program.ROOT.resolve("deploy/archive").toString(), directory.toString())
                .out())
        .isEqualTo(archive.toRealPath() + "\n");

    Path place = Files.createDirectory(directory.resolve("my tools"));
    run(
        Map.of(),
        "tar",
        "--extract",
        "--file",
        archive.toString(),
        "--directory",
        place.toString());
    Path unpacked = place.resolve("sealift-" + version);
    assertThat(unpacked.toFile().list())
        .containsExactlyInAnyOrder(
            "sealift", "app", "docs", "examples", "LICENSE", "README.md", "CHANGELOG.md");

    String link =
        Files.createSymbolicLink(
                directory.resolve("link"), directory.relativize(unpacked.resolve("sealift")))
            .toString();
    assertThat(run(Map.of(), link, "--version").out()).isEqualTo("sealift " + version + "\n");

    String table = Databases.hourlyTable(24);
    Path manifest =
        Files.writeString(
            place.resolve("hours.yaml"), Databases.manifest(table, "mode: full_refresh"));
    Map<String, String> environment = Databases.environment();
    environment.put("SEALIFT_HOME", place.resolve("home").toString());
    environment.put("SEALIFT_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
    run(environment, link, "run", manifest.toString());
    assertThat(Databases.labels(table)).containsExactly("old=24");
  }

  private static Program run(Map<String, String> environment, String... command) {
    return new Program("archive", List.of(command), environment).awaitExit(0);
  }
}
