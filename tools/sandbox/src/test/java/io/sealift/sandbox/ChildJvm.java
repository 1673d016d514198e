package io.sealift.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs a main class in a second JVM, so that a test can kill it. */
final class ChildJvm implements AutoCloseable {
  private static final String READY = "ready";

  private final Process process;

  ChildJvm(Class<?> main, Path directory) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    process =
        new ProcessBuilder(java, "-Xmx256m", "-cp", classPath, main.getName(), directory.toString())
            .redirectErrorStream(true)
            .start();
  }

  static void reportReady() {
    System.out.println(READY);
  }

  /** The child's side: stays alive until it is killed, or until the test's JVM is gone. */
  static void reportReadyAndWait() throws IOException {
    reportReady();
    System.in.readAllBytes();
    Runtime.getRuntime().halt(0);
  }

  void awaitReady() throws IOException {
    BufferedReader output = process.inputReader(UTF_8);
    StringBuilder seen = new StringBuilder();
    for (String line = output.readLine(); !READY.equals(line); line = output.readLine()) {
      if (line == null) {
        throw new AssertionError("The child ended early:\n" + seen);
      }
      seen.append(line).append('\n');
    }
  }

  List<ProcessHandle> descendants() {
    return process.descendants().toList();
  }

  /** Sends SIGKILL. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
