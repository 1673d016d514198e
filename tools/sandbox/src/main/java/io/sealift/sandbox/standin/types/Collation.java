package io.sealift.sandbox.standin.types;

import java.util.List;

/** One of the collations that the stand-in has. */
public record Collation(String name) {
  public static final Collation DEFAULT = new Collation("SQL_Latin1_General_CP1_CI_AS");

  private static final long UTF8_FLAG = 0x40;
  private static final long JAPANESE_LOCALE = 0x0411;
  private static final List<String> KNOWN =
      List.of(
          "SQL_Latin1_General_CP1_CI_AS",
          "SQL_Latin1_General_CP1_CS_AS",
          "SQL_Latin1_General_CP1_CI_AI",
          "Latin1_General_CI_AS",
          "Latin1_General_CS_AS",
          "Latin1_General_CI_AI",
          "Latin1_General_BIN",
          "Latin1_General_BIN2",
          "Latin1_General_100_CI_AS",
          "Latin1_General_100_CS_AS",
          "Latin1_General_100_CI_AI",
          "Latin1_General_100_BIN",
          "Latin1_General_100_BIN2",
          "Latin1_General_100_CI_AS_SC_UTF8",
          "Latin1_General_100_CS_AS_SC_UTF8",
          "Latin1_General_100_BIN2_UTF8",
          "Japanese_CI_AS");

  /** A collation with the code page of this TDS COLLATION, which is all that a sent value needs. */
  public static Collation likeWireForm(long form) {
    if (((form >> 20) & UTF8_FLAG) != 0) {
      return named("Latin1_General_100_CI_AS_SC_UTF8");
    }
    return (form & 0xfffff) == JAPANESE_LOCALE ? named("Japanese_CI_AS") : DEFAULT;
  }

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

  public CodePage codePage() {
    return name.endsWith("_UTF8")
        ? CodePage.UTF8
        : name.startsWith("Japanese") ? CodePage.JAPANESE : CodePage.WESTERN;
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
    long flags = name.contains("_BIN2") ? 0x20 : 0x10;
    if (!isBinary()) {
      flags = 0x0c | (ignoresCase() ? 1 : 0) | (ignoresAccents() ? 2 : 0);
    }
    long version = name.contains("_100_") ? 2 : 0;
    long sortOrder = 0;
    if (name.startsWith("SQL_")) {
      sortOrder = ignoresAccents() ? 54 : ignoresCase() ? 52 : 51;
    }
    flags |= codePage() == CodePage.UTF8 ? UTF8_FLAG : 0;
    long locale = codePage() == CodePage.JAPANESE ? JAPANESE_LOCALE : 0x0409;
    return locale | (flags << 20) | (version << 28) | (sortOrder << 32);
  }
}
