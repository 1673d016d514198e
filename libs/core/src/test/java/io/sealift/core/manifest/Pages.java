package io.sealift.core.manifest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the project's reference pages, for the tests that hold them to the code. */
public final class Pages {
  public static final Path ROOT = Path.of("../..");

  private Pages() {}

  public static String text(String name) throws IOException {
    return Files.readString(ROOT.resolve("docs").resolve(name));
  }

  /** The cells of every table whose header row starts with {@code header}. */
  public static List<List<String>> rows(String name, String header) throws IOException {
    return Stream.of(text(name).split("\\R\\R"))
        .filter(block -> block.startsWith(header))
        .flatMap(table -> table.lines().skip(2))
        .map(row -> Stream.of(row.substring(1).split("\\|")).map(String::strip).toList())
        .toList();
  }

  /** The parts of a cell that are set as code. */
  public static List<String> code(String cell) {
    return Pattern.compile("`([^`]+)`")
        .matcher(cell)
        .results()
        .map(found -> found.group(1))
        .toList();
  }
}
