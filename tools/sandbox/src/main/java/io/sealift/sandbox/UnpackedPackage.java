package io.sealift.sandbox;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A Debian package and the dependencies that this machine lacks, laid out under {@code root}. */
public record UnpackedPackage(Path root) {
  /** A file by its place in the package, such as {@code usr/bin/tsql}. */
  public Path resolve(String path) {
    return root.resolve(path);
  }

  /** What its programs need in their environment to find the unpacked libraries. */
  public Map<String, String> environment() throws IOException {
    List<String> libraries = new ArrayList<>();
    for (String parent : List.of("usr/lib", "lib")) {
      libraries.add(resolve(parent).toString());
      for (Path entry : Directories.list(resolve(parent))) {
        if (entry.getFileName().toString().contains("-linux-")) {
          libraries.add(entry.toString());
        }
      }
    }
    return Map.of("LD_LIBRARY_PATH", String.join(File.pathSeparator, libraries));
  }
}
