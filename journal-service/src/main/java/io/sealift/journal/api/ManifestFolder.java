package io.sealift.journal.api;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.manifest.Manifest;
import io.sealift.core.manifest.ManifestReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The manifests in one directory. They are read for each request, so an edit needs no restart. */
public final class ManifestFolder {
  private static final Pattern MANIFEST =
      Pattern.compile("([^.].*)\\.ya?ml", Pattern.CASE_INSENSITIVE);

  /**
   * One file: its manifest, or what is wrong with it.
   *
   * @param name the transfer's; for a broken file, the file's
   */
  public record Entry(
      Path file, String name, @Nullable Manifest manifest, List<Failure> problems) {}

  private final Path directory;

  public ManifestFolder(Path directory) {
    if (!Files.isDirectory(directory)) {
      throw new SealiftException(
          ErrorCode.CONFIGURATION_INVALID,
          "There is no directory of manifests at " + directory + ".");
    }
    this.directory = directory;
  }

  public List<Entry> entries() {
    try (Stream<Path> files = Files.list(directory)) {
      return files.sorted().flatMap(ManifestFolder::read).toList();
    } catch (IOException e) {
      throw new SealiftException(
          ErrorCode.CONFIGURATION_INVALID, "Cannot list the manifests in " + directory + ".");
    }
  }

  Manifest get(String name) {
    List<Entry> named = entries().stream().filter(entry -> entry.name().equals(name)).toList();
    if (named.size() > 1) {
      throw new SealiftException(
          ErrorCode.MANIFEST_INVALID,
          "Both "
              + named.get(0).file().getFileName()
              + " and "
              + named.get(1).file().getFileName()
              + " define the transfer '"
              + name
              + "'. Rename one.");
    }
    if (named.isEmpty()) {
      throw new SealiftException(ErrorCode.NOT_FOUND, "No manifest defines this transfer.");
    }
    Entry entry = named.get(0);
    return Optional.ofNullable(entry.manifest())
        .orElseThrow(() -> new SealiftException(entry.problems()));
  }

  private static Stream<Entry> read(Path file) {
    Matcher name = MANIFEST.matcher(file.getFileName().toString());
    if (!name.matches()) {
      return Stream.empty();
    }
    try {
      Manifest manifest = ManifestReader.read(file);
      return Stream.of(new Entry(file, manifest.name(), manifest, List.of()));

    } catch (SealiftException e) {
      return Stream.of(new Entry(file, name.group(1), null, e.failures()));
    }
  }
}
