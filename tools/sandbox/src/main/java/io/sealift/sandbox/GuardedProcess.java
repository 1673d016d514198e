package io.sealift.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * A child process that cannot outlive this JVM.
 *
 * <p>A shell stands between the two and reads from a pipe that only the JVM holds open. Whether
 * {@link #close} closes that pipe or the kernel does, after {@code kill -9}, the shell ends the
 * child.
 */
public final class GuardedProcess implements AutoCloseable {
  private static final Duration START_TIMEOUT = Duration.ofMinutes(3);
  private static final int LOG_LINES_SHOWN = 15;

  // The signal is repeated because a child that has only just begun may not handle it yet.
  // The watcher's trap waits for its sleep to end, so not even that is left behind.
  private static final String GUARD =
      """
      signal=$1; shift
      exec 3<&0 </dev/null
      "$@" 3<&- &
      child=$!
      trap '' HUP INT TERM
      {
        read -r line <&3
        trap exit USR1
        while kill -s "$signal" "$child"; do sleep 0.02; done
      } 2>/dev/null &
      watcher=$!
      wait "$child"
      status=$?
      kill -s USR1 "$watcher" 2>/dev/null
      wait "$watcher" 2>/dev/null
      exit "$status"
      """;

  /** The signal that ends the child, and with it any children of its own. */
  public enum Signal {
    QUIT,
    TERM,
    KILL
  }

  private final String name;
  private final Process guard;
  private final Path log;

  private GuardedProcess(String name, Process guard, Path log) {
    this.name = name;
    this.guard = guard;
    this.log = log;
  }

  /** Runs the command in the directory of {@code log}, to which its output is appended. */
  public static GuardedProcess start(
      String name, List<String> command, Map<String, String> environment, Signal signal, Path log)
      throws IOException {
    List<String> guarded =
        new ArrayList<>(List.of("/bin/sh", "-c", GUARD, "sealift-guard", signal.name()));
    guarded.addAll(command);
    ProcessBuilder builder =
        new ProcessBuilder(guarded)
            .directory(log.resolveSibling(".").toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    builder.environment().put("LC_ALL", "C");
    builder.environment().putAll(environment);
    return new GuardedProcess(name, builder.start(), log);
  }

  /** Polls until the probe gives an answer. If none comes, ends the process and fails. */
  public <T> T awaitAnswer(Supplier<Optional<T>> probe) {
    long deadline = System.nanoTime() + START_TIMEOUT.toNanos();
    while (System.nanoTime() - deadline < 0) {
      Optional<T> answer = probe.get();
      if (answer.isPresent()) {
        return answer.get();
      }
      if (exitsWithin(Duration.ofMillis(20))) {
        throw failure("stopped with status " + guard.exitValue() + " before it answered");
      }
    }
    throw failure("did not answer within " + START_TIMEOUT.toMinutes() + " minutes");
  }

  /** The child, its descendants, and the shell that watches over them. */
  public List<ProcessHandle> processes() {
    return guard.descendants().toList();
  }

  int awaitExit(Duration timeout) {
    if (!exitsWithin(timeout)) {
      throw failure("did not finish within " + timeout.toMinutes() + " minutes");
    }
    return guard.exitValue();
  }

  void awaitSuccess(Duration timeout) {
    int status = awaitExit(timeout);
    if (status != 0) {
      throw failure("failed with status " + status);
    }
  }

  /** Returns when the child is gone, even if this thread is interrupted. */
  @Override
  public void close() {
    try {
      guard.getOutputStream().close();
    } catch (IOException failure) {
      throw new SandboxException("Cannot stop " + name + ": " + failure, failure);
    }
    guard.onExit().join();
  }

  private boolean exitsWithin(Duration timeout) {
    try {
      return guard.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException interrupt) {
      close();
      Thread.currentThread().interrupt();
      throw new SandboxException("Interrupted while waiting for " + name + ".", interrupt);
    }
  }

  private SandboxException failure(String what) {
    close();
    return new SandboxException(name + " " + what + ". Its log ends:\n" + logTail());
  }

  private String logTail() {
    try {
      List<String> lines = new String(Files.readAllBytes(log), UTF_8).lines().toList();
      return String.join(
          "\n", lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size()));
    } catch (IOException failure) {
      return "(unreadable: " + failure + ")";
    }
  }
}
