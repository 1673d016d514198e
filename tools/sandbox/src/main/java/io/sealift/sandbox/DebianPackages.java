package io.sealift.sandbox;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.sealift.sandbox.GuardedProcess.Signal;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Fetches packages from the machine's own APT sources and unpacks them into a cache. It needs no
 * root, runs no maintainer script and changes nothing outside the cache.
 *
 * <p>A package appears in the cache by one rename, so what is there is complete.
 */
public final class DebianPackages {
  private static final Duration TIMEOUT = Duration.ofMinutes(30);
  private static final Pattern PACKAGE_NAME = Pattern.compile("[a-z0-9][a-z0-9+.-]+");

  // The machine's hooks act on its own lists and caches, and need root.
  private static final String APT_CONFIGURATION =
      """
      #clear APT::Update::Pre-Invoke;
      #clear APT::Update::Post-Invoke;
      #clear APT::Update::Post-Invoke-Success;
      #clear DPkg::Post-Invoke;
      Acquire::Languages "none";
      Acquire::Retries "3";
      Debug::NoLocking "true";
      """;

  // A file lock excludes other processes only.
  private static final Map<Path, Object> MONITORS = new ConcurrentHashMap<>();

  private final Path cache;
  private final Consumer<String> progress;

  DebianPackages(Path cache, Consumer<String> progress) {
    this.cache = cache.toAbsolutePath().normalize();
    this.progress = progress;
  }

  /** The cache that all of this user's runs share. */
  public static DebianPackages shared() {
    return shared(line -> {});
  }

  /** As {@link #shared()}; {@code progress} gets a line before each download. */
  public static DebianPackages shared(Consumer<String> progress) {
    String configured = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    Path caches = configured.isEmpty() ? Path.of(home, ".cache") : Path.of(configured);
    return new DebianPackages(
        caches.resolve("sealift/debian").resolve(System.getProperty("os.arch")), progress);
  }

  public UnpackedPackage unpack(String name) {
    return unpack(name, name);
  }

  /** For a package whose real name carries a version: {@code selector} is APT's expression. */
  UnpackedPackage unpack(String name, String selector) {
    if (!PACKAGE_NAME.matcher(name).matches()) {
      throw new IllegalArgumentException("Not a package name: " + name);
    }
    Path root = cache.resolve(name);
    if (!Files.isDirectory(root)) {
      synchronized (MONITORS.computeIfAbsent(root, key -> new Object())) {
        fetchOnce(name, selector, root);
      }
    }
    return new UnpackedPackage(root);
  }

  private void fetchOnce(String name, String selector, Path root) {
    if (Directories.findOnPath("apt-get").isEmpty()) {
      throw new SandboxException(
          "%s is missing, and without apt-get it cannot be fetched. Install it and put it on the PATH."
              .formatted(name));
    }
    try {
      Files.createDirectories(cache);
      try (FileChannel lock = FileChannel.open(cache.resolve(name + "_lock"), CREATE, WRITE)) {
        lock.lock();
        if (!Files.isDirectory(root)) {
          progress.accept("Fetching the package " + name + " into " + cache + " (first time only)");
          fetch(name, selector, root);
        }
      }
    } catch (IOException failure) {
      throw new SandboxException(
          "Cannot unpack %s into %s: %s. XDG_CACHE_HOME chooses another place."
              .formatted(name, cache, failure),
          failure);
    }
  }

  private void fetch(String name, String selector, Path root) throws IOException {
    Path work = cache.resolve(name + "_partial");
    Directories.delete(work);
    try {
      Path unpacked = Files.createDirectories(work.resolve("root"));
      for (Path archive : download(selector, work)) {
        run(work, List.of("dpkg-deb", "--extract", archive.toString(), unpacked.toString()))
            .awaitSuccess(TIMEOUT);
      }
      run(work, List.of("sync", "--file-system", unpacked.toString())).awaitSuccess(TIMEOUT);
      Files.move(unpacked, root, StandardCopyOption.ATOMIC_MOVE);
    } catch (SandboxException failure) {
      throw new SandboxException(
          "Cannot fetch the package %s. Check the network and APT's sources, or install it yourself. %s"
              .formatted(name, failure.getMessage()),
          failure);
    } finally {
      Directories.delete(work);
    }
  }

  private static List<Path> download(String selector, Path work) throws IOException {
    Files.createDirectories(work.resolve("lists/partial"));
    Files.createDirectories(work.resolve("archives/partial"));
    Files.writeString(work.resolve("apt.conf"), APT_CONFIGURATION);
    // One broken source fails the update, but matters only if the next step then fails too.
    aptGet(work, "update").awaitExit(TIMEOUT);
    aptGet(work, "install", "--download-only", "--reinstall", "--no-install-recommends", selector)
        .awaitSuccess(TIMEOUT);
    return Directories.list(work.resolve("archives")).stream()
        .filter(file -> file.toString().endsWith(".deb"))
        .toList();
  }

  private static GuardedProcess aptGet(Path work, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of("apt-get", "-qq", "--yes"));
    command.addAll(List.of("-c", work.resolve("apt.conf").toString()));
    command.addAll(List.of("-o", "Dir::State::Lists=" + work.resolve("lists")));
    command.addAll(List.of("-o", "Dir::State::extended_states=" + work.resolve("states")));
    command.addAll(List.of("-o", "Dir::Cache=" + work));
    command.addAll(List.of("-o", "Dir::Cache::archives=" + work.resolve("archives")));
    command.addAll(List.of(arguments));
    return run(work, command);
  }

  private static GuardedProcess run(Path work, List<String> command) throws IOException {
    return GuardedProcess.start(
        command.get(0), command, Map.of(), Signal.KILL, work.resolve("log"));
  }
}
