package io.sealift.sandbox.standin.types;

import java.util.List;
import java.util.stream.Stream;

/** A collation of code page 1252. */
public record Collation(String name) {
  public static final Collation DEFAULT = new Collation("SQL_Latin1_General_CP1_CI_AS");

  private static final List<String> KNOWN =
      Stream.of("SQL_Latin1_General_CP1", "Latin1_General", "Latin1_General_100")
          .flatMap(
              prefix ->
                  Stream.of("_CI_AS", "_CS_AS", "_CI_AI", "_BIN", "_BIN2").map(prefix::concat))
          .filter(name -> !name.contains("CP1_BIN"))
          .toList();

  public static Collation named(String name) {
    if (name.equalsIgnoreCase("DATABASE_DEFAULT") || name.equalsIgnoreCase("CATALOG_DEFAULT")) {
      return DEFAULT;
    }
    return KNOWN.stream()
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .map(Collation::new)
        .orElseThrow(() -> SqlError.unsupported("the collation " + name));
  }

  public boolean isBinary() {
    return name.contains("_BIN");
  }

  public boolean ignoresCase() {
    return name.contains("_CI_");
  }

  public boolean ignoresAccents() {
    return name.endsWith("_AI");
  }

  /** The five bytes of a TDS COLLATION, as a little-endian number. */
  public long wireForm() {
    long flags = name.endsWith("_BIN2") ? 0x20 : 0x10;
    if (!isBinary()) {
      flags = 0x0c | (ignoresCase() ? 1 : 0) | (ignoresAccents() ? 2 : 0);
    }
    long version = name.contains("_100_") ? 2 : 0;
    long sortOrder = 0;
    if (name.startsWith("SQL_")) {
      sortOrder = ignoresAccents() ? 54 : ignoresCase() ? 52 : 51;
    }
    return 0x0409 | (flags << 20) | (version << 28) | (sortOrder << 32);
  }
}
