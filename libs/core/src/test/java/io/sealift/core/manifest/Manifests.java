package io.sealift.core.manifest;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Builds manifests for tests the way users do, from YAML. */
public final class Manifests {
  private Manifests() {}

  /** A transfer called events, with more keys for its source, its target and its top level. */
  public static Manifest of(String source, String target, String top) {
    return read(
        "name: events\nsource: {connection: a, table: web.events, "
            + source
            + "}\n"
            + "target: {connection: b, table: dbo.events, "
            + target
            + "}\n"
            + (top.contains("window:") ? "mode: window\n" : "mode: full_refresh\n")
            + top);
  }

  public static Manifest read(String yaml) {
    try {
      Path file = Files.createTempFile("manifest", ".yaml");
      try {
        return ManifestReader.read(Files.writeString(file, yaml));
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
