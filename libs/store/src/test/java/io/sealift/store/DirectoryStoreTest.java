package io.sealift.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.port.PayloadStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DirectoryStoreTest extends StoreContract {
  @TempDir Path directory;

  private Path root() {
    return directory.resolve("store");
  }

  @Override
  PayloadStore store() {
    return new DirectoryStore(root());
  }

  @Override
  void abandonWrite(String key) throws IOException {
    Files.createFile(
        Files.createDirectories(root().resolve(key).getParent()).resolve(".left.part"));
  }

  @Override
  List<String> remains() throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      return paths
          .filter(Files::isRegularFile)
          .map(path -> root().relativize(path).toString())
          .toList();
    }
  }

  @Test
  void filesAndFoldersAreClosedToOthers() throws IOException {
    store().create("run/0/abc", text("abc"));

    for (String path : List.of("", "run", "run/0", "run/0/abc")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root().resolve(path))))
          .endsWith("---");
    }
  }

  @Test
  void aRootThatIsAFileFailsTheStoreAndIsNoMissingFile() throws IOException {
    Files.createFile(root());

    assertThat(failureOf(() -> store().create("run/key", text(""))).code())
        .isEqualTo(ErrorCode.STORE_FAILED);
    assertThat(failureOf(() -> store().find("run/key")).code()).isEqualTo(ErrorCode.STORE_FAILED);
  }

  @Test
  void deletingAFolderTakesEmptyParentsAndFollowsNoLink() throws IOException {
    store().create("site/runs/1/0/chunk", text(""));
    store().create("site/evidence", text(""));
    Path outside = Files.createDirectory(directory.resolve("outside"));
    Files.createFile(outside.resolve("kept"));
    Files.createSymbolicLink(root().resolve("site/runs/1/link"), outside);

    store().deleteFolder("site/runs/1");

    assertThat(root().resolve("site/runs")).doesNotExist();
    assertThat(root().resolve("site/evidence")).exists();
    assertThat(outside.resolve("kept")).exists();
  }
}
