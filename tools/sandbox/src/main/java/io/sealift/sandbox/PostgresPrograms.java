package io.sealift.sandbox;

import com.sun.security.auth.module.UnixSystem;
import io.sealift.sandbox.GuardedProcess.Signal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds PostgreSQL's programs and runs them. They refuse root, so root runs them as {@code nobody},
 * who may not be allowed through the directories above the data or the programs.
 */
final class PostgresPrograms implements AutoCloseable {
  private static final boolean ROOT = new UnixSystem().getUid() == 0;
  private static final String VERSIONS = "usr/lib/postgresql";

  // An open descriptor of the working directory leads into it whatever its parents allow.
  private static final List<String> AS_NOBODY =
      List.of(
          "/bin/sh",
          "-c",
          "exec 8<. && cd / && exec setpriv --reuid=nobody --regid=65534 --clear-groups \"$@\"",
          "sealift-postgres");

  private final Path binaries;
  private final Map<String, String> environment;
  private final @Nullable ThrowAwayDirectory copy;

  private PostgresPrograms(
      Path binaries, Map<String, String> environment, @Nullable ThrowAwayDirectory copy) {
    this.binaries = binaries;
    this.environment = environment;
    this.copy = copy;
  }

  static PostgresPrograms find(DebianPackages packages) throws IOException {
    Optional<Path> installed =
        Directories.findOnPath("postgres")
            .map(Path::getParent)
            .filter(PostgresPrograms::isComplete);
    if (installed.isEmpty()) {
      installed = newestUnder(Path.of("/"));
    }
    return installed.isPresent()
        ? new PostgresPrograms(installed.get(), Map.of(), null)
        : unpack(packages);
  }

  static PostgresPrograms unpack(DebianPackages packages) throws IOException {
    UnpackedPackage cached = packages.unpack("postgresql", "^postgresql-[0-9]+$");
    // The programs look themselves up by their real path, and root's cache is closed to others.
    ThrowAwayDirectory copy = ROOT ? copyForAllUsers(cached.root()) : null;
    UnpackedPackage usable =
        copy == null ? cached : new UnpackedPackage(copy.path().resolve("root"));
    Path binaries =
        newestUnder(usable.root())
            .orElseThrow(
                () ->
                    new SandboxException(
                        cached.root() + " holds no PostgreSQL. Remove it and try again."));
    return new PostgresPrograms(binaries, usable.environment(), copy);
  }

  /** Gives a file to the user that the programs run as. */
  void handOver(Path file) throws IOException {
    if (ROOT) {
      Files.setOwner(
          file,
          file.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
    }
  }

  /** The name by which a program started in {@code home} reaches a file there. */
  String pathOf(Path home, String file) {
    return ROOT ? "/proc/self/fd/8/" + file : home.resolve(file).toString();
  }

  GuardedProcess start(Path home, String program, List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(ROOT ? AS_NOBODY : List.of());
    command.add(binaries.resolve(program).toString());
    command.addAll(arguments);
    // QUIT is the immediate shutdown. KILL would leave backends and shared memory behind.
    return GuardedProcess.start(
        "PostgreSQL (" + binaries.resolve(program) + ")",
        command,
        environment,
        Signal.QUIT,
        home.resolve(program + ".log"));
  }

  @Override
  public void close() {
    if (copy != null) {
      copy.close();
    }
  }

  private static Optional<Path> newestUnder(Path root) throws IOException {
    return Directories.list(root.resolve(VERSIONS)).stream()
        .filter(version -> version.getFileName().toString().matches("[0-9]+"))
        .filter(version -> isComplete(version.resolve("bin")))
        .max(Comparator.comparingInt(version -> Integer.parseInt(version.getFileName().toString())))
        .map(version -> version.resolve("bin"));
  }

  private static boolean isComplete(Path binaries) {
    return Files.isExecutable(binaries.resolve("postgres"))
        && Files.isExecutable(binaries.resolve("initdb"));
  }

  private static ThrowAwayDirectory copyForAllUsers(Path root) throws IOException {
    ThrowAwayDirectory copy =
        new ThrowAwayDirectory(
            Path.of(System.getProperty("java.io.tmpdir")), "sealift-postgresql-");
    Files.setPosixFilePermissions(copy.path(), PosixFilePermissions.fromString("rwxr-xr-x"));
    List<String> command = List.of("cp", "--archive", root.toString(), "root");
    GuardedProcess.start("cp", command, Map.of(), Signal.KILL, copy.path().resolve("log"))
        .awaitSuccess(Duration.ofMinutes(5));
    return copy;
  }
}
