package io.sealift.e2e;

import io.sealift.sandbox.DebianPackages;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Prometheus's own checker, from Debian's package. */
final class Promtool {
  private Promtool() {}

  static void check(String... arguments) {
    Path promtool = DebianPackages.shared().unpack("prometheus").resolve("usr/bin/promtool");
    new Program(
            "promtool",
            Stream.concat(Stream.of(promtool.toString()), Stream.of(arguments)).toList(),
            Map.of())
        .awaitExit(0);
  }
}
