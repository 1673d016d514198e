package io.sealift.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(600)
class DebianPackagesTest {
  private static final String SMALL_PACKAGE = "hello";

  @TempDir Path cache;

  /** Reports ready from inside the lock, and then goes on with the download. */
  static final class Fetcher {
    public static void main(String[] arguments) {
      new DebianPackages(Path.of(arguments[0]), line -> ChildJvm.reportReady())
          .unpack(SMALL_PACKAGE);
    }
  }

  @Test
  void aSecondProcessWaitsForTheFirstWhichDiscardsAnInterruptedDownload() throws IOException {
    Path interrupted = Files.createDirectories(cache.resolve(SMALL_PACKAGE + "_partial/archives"));
    Files.writeString(interrupted.resolve("cut-short.deb"), "!<arch>");
    List<String> downloads = new ArrayList<>();
    try (ChildJvm first = new ChildJvm(Fetcher.class, cache)) {
      first.awaitReady();
      UnpackedPackage unpacked = new DebianPackages(cache, downloads::add).unpack(SMALL_PACKAGE);
      assertThat(unpacked.resolve("usr/bin/hello")).isExecutable();
    }
    assertThat(downloads).isEmpty();
    assertThat(interrupted).doesNotExist();
  }

  @Test
  void aPackageThatCannotBeHadIsNamedAndNotCached() {
    DebianPackages packages = new DebianPackages(cache, line -> {});
    assertThatThrownBy(() -> packages.unpack("sealift-absent"))
        .isInstanceOf(SandboxException.class)
        .hasMessageStartingWith("Cannot fetch the package sealift-absent.")
        .hasMessageContaining("Unable to locate package");
    assertThat(cache.resolve("sealift-absent")).doesNotExist();
  }
}
