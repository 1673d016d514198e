package io.sealift.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A new directory that only its owner can enter, and that is removed when it is closed or when this
 * JVM dies. As in {@link GuardedProcess}, a shell waits for the JVM's end of a pipe to close.
 */
public final class ThrowAwayDirectory implements AutoCloseable {
  // After a kill, the server may write for a moment longer.
  private static final String REMOVER =
      """
      trap '' HUP INT TERM
      read -r line
      for attempt in 1 2 3 4 5; do rm -rf -- "$1" && exit; sleep 1; done
      """;

  private final Path path;
  private final Process remover;

  public ThrowAwayDirectory(Path parent, String prefix) throws IOException {
    path = Files.createTempDirectory(Files.createDirectories(parent.toAbsolutePath()), prefix);
    remover =
        new ProcessBuilder("/bin/sh", "-c", REMOVER, "sealift-remover", path.toString())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() {
    try {
      remover.getOutputStream().close();
    } catch (IOException failure) {
      throw new SandboxException("Cannot remove " + path + ": " + failure, failure);
    }
    remover.onExit().join();
    if (Files.exists(path)) {
      throw new SandboxException("Cannot remove " + path + ".");
    }
  }
}
