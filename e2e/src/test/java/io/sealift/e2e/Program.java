package io.sealift.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A process under test, with its output in files under {@code target/logs}. */
final class Program implements AutoCloseable {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  static final Duration PATIENCE = Duration.ofMinutes(5);
  static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private final Process process;
  private final Path out;
  private final Path err;

  Program(String name, List<String> command, Map<String, String> environment) {
    try {
      out =
          Files.createTempFile(Files.createDirectories(Path.of("target/logs")), name + "-", ".out");
      err = Path.of(out.toString().replace(".out", ".err"));
      ProcessBuilder builder =
          new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
      builder.environment().keySet().removeIf(variable -> variable.startsWith("SEALIFT_"));
      builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
      builder.environment().putAll(environment);
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
  }

  /** Starts the launcher, as a user would. */
  static Program sealift(Map<String, String> environment, String... arguments) {
    return new Program(
        arguments[0],
        Stream.concat(Stream.of(ROOT.resolve("sealift").toString()), Stream.of(arguments)).toList(),
        environment);
  }

  String out() {
    return read(out);
  }

  String err() {
    return read(err);
  }

  /** Standard output, which must be exactly one document. */
  JsonNode json() {
    return parse(out());
  }

  static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Program awaitOutput(String text) {
    await().atMost(PATIENCE).until(() -> !process.isAlive() || (out() + err()).contains(text));
    assertThat(out() + err()).contains(text);
    return this;
  }

  Program awaitExit(int status) {
    await().atMost(PATIENCE).until(() -> !process.isAlive());
    assertThat(process.exitValue()).as("exit status after%n%s%n%s", out(), err()).isEqualTo(status);
    return this;
  }

  void signal(String name) {
    new Program("kill", List.of("sh", "-c", "kill -" + name + " " + process.pid()), Map.of())
        .awaitExit(0);
  }

  /** SIGSTOP, and a wait until it has taken effect. The process may have ended already. */
  void freeze() {
    signalIfAlive("STOP");
    Path status = Path.of("/proc", Long.toString(process.pid()), "status");
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(10))
        .ignoreException(UncheckedIOException.class)
        .until(() -> !process.isAlive() || read(status).contains("(stopped)"));
  }

  void thaw() {
    signalIfAlive("CONT");
  }

  private void signalIfAlive(String name) {
    if (process.isAlive()) {
      String kill = "kill -" + name + " " + process.pid() + " || true";
      new Program("kill", List.of("sh", "-c", kill), Map.of()).awaitExit(0);
    }
  }

  List<ProcessHandle> descendants() {
    return process.descendants().toList();
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** SIGTERM. */
  void terminate() {
    process.destroy();
  }

  /** SIGTERM, and a wait for the end. */
  void stop() {
    terminate();
    await().atMost(PATIENCE).until(() -> !process.isAlive());
  }

  /** SIGKILL. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
