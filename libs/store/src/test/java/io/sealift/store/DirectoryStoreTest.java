package io.sealift.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.sealift.core.chunk.StoredFile;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.port.PayloadStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DirectoryStoreTest {
  @TempDir Path directory;
  private Path root;
  private DirectoryStore store;

  @BeforeEach
  void createStore() {
    root = directory.resolve("store");
    store = new DirectoryStore(root);
  }

  @Test
  void aFileIsStoredWithItsSizeAndHashAndClosedToOthers() throws IOException {
    StoredFile file = store.create("run/0/abc", text("abc")).orElseThrow();

    assertThat(file)
        .isEqualTo(
            new StoredFile(
                "run/0/abc",
                3,
                "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"));
    assertThat(read("run/0/abc")).isEqualTo("abc");
    assertThat(tree()).containsExactly("run", "run/0", "run/0/abc");
    for (String path : List.of("", "run", "run/0", "run/0/abc")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root.resolve(path))))
          .endsWith("---");
    }
  }

  @Test
  void aLargeFileIsHashedWholeEvenIfItsContentClosesTheChannel() {
    byte[] bytes = new byte[1_000_003];
    new Random(1).nextBytes(bytes);

    StoredFile file =
        store
            .create(
                "large",
                channel -> {
                  channel.write(ByteBuffer.wrap(bytes));
                  channel.close();
                })
            .orElseThrow();

    assertThat(root.resolve("large")).hasBinaryContent(bytes).hasDigest("SHA-256", file.sha256());
  }

  @Test
  void ofWritersRacingForAKeyExactlyOneWins() throws Exception {
    CyclicBarrier allWriting = new CyclicBarrier(4);
    List<Callable<Optional<String>>> writers = new ArrayList<>();
    for (String name : List.of("a", "b", "c", "d")) {
      writers.add(
          () -> {
            allWriting.await();
            return store.create("run/key", text(name)).map(file -> name);
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(4);
    List<String> winners = new ArrayList<>();
    for (Future<Optional<String>> result : threads.invokeAll(writers)) {
      result.get().ifPresent(winners::add);
    }
    threads.shutdown();

    assertThat(winners).containsExactly(read("run/key"));
    assertThat(tree()).containsExactly("run", "run/key");
  }

  @Test
  void aFailedWriteLeavesNoFileAndCanBeRetried() throws IOException {
    Failure failure =
        failureOf(
            () ->
                store.create(
                    "key",
                    channel -> {
                      channel.write(ByteBuffer.allocate(1 << 20));
                      throw new IOException("No space left on device");
                    }));

    assertThat(failure.code()).isEqualTo(ErrorCode.STORE_FAILED);
    assertThat(failure.retryable()).isTrue();
    assertThat(tree()).isEmpty();
    assertThat(store.create("key", text("second"))).isPresent();
  }

  @Test
  void aRootThatIsAFileFailsTheStore() throws IOException {
    Files.createFile(root);

    assertThat(failureOf(() -> store.create("run/key", text(""))).code())
        .isEqualTo(ErrorCode.STORE_FAILED);
  }

  @Test
  void aMissingFileIsCorruptToReadAndFineToDelete() {
    store.create("key", text(""));
    store.delete("key");
    store.delete("key");
    store.deleteFolder("never/there");

    assertThat(failureOf(() -> store.open("key")).code()).isEqualTo(ErrorCode.PAYLOAD_CORRUPT);
  }

  @Test
  void deletingAFolderTakesUnfinishedFilesAndEmptyParentsAndNothingElse() throws IOException {
    store.create("site/runs/1/0/chunk", text(""));
    store.create("site/runs/10/0/chunk", text(""));
    store.create("site/evidence", text(""));
    Files.createFile(root.resolve("site/runs/1/0/.left.part"));
    Path outside = Files.createDirectory(directory.resolve("outside"));
    Files.createFile(outside.resolve("kept"));
    Files.createSymbolicLink(root.resolve("site/runs/1/link"), outside);

    store.deleteFolder("site/runs/1");
    assertThat(tree()).contains("site/runs/10/0/chunk").doesNotContain("site/runs/1");

    store.deleteFolder("site/runs/10");
    store.deleteFolder("site/evidence");
    assertThat(tree()).containsExactly("site", "site/evidence");
    assertThat(outside.resolve("kept")).exists();
  }

  @Test
  void onlyTheFoldersDirectlyInAFolderAreListed() {
    store.create("site/runs/1/chunk", text(""));
    store.create("site/evidence", text(""));

    assertThat(store.folders("site")).containsExactly("site/runs");
    assertThat(store.folders("absent")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ".", "..", "../x", "a/../../x", "/x", "a//b", "a/", "..\\x"})
  void aKeyCannotLeaveTheRoot(String key) {
    assertThatThrownBy(() -> store.create(key, text("")))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> store.open(key)).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> store.delete(key)).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> store.deleteFolder(key)).isInstanceOf(IllegalArgumentException.class);
    assertThat(directory).isEmptyDirectory();
  }

  private static Failure failureOf(Runnable work) {
    return catchThrowableOfType(SealiftException.class, work::run).failure();
  }

  private static PayloadStore.Content text(String text) {
    return channel -> channel.write(UTF_8.encode(text));
  }

  private String read(String key) throws IOException {
    try (InputStream in = Channels.newInputStream(store.open(key))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private List<String> tree() throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      return paths.skip(1).map(path -> root.relativize(path).toString()).sorted().toList();
    }
  }
}
