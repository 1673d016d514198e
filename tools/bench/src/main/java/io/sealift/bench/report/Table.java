package io.sealift.bench.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table for people. The JSON holds the same figures as numbers. */
public record Table(String title, List<String> header, List<List<String>> rows) {
  public Table(String title, String... header) {
    this(title, List.of(header), new ArrayList<>());
  }

  /** A double gets two decimals, a whole number its commas, and null a dash. */
  public Table add(@Nullable Object... cells) {
    rows.add(Arrays.stream(cells).map(Table::text).toList());
    return this;
  }

  public static String text(@Nullable Object cell) {
    if (cell instanceof Double fraction) {
      return String.format(Locale.ROOT, "%.2f", fraction);
    }
    if (cell instanceof Number whole) {
      return String.format(Locale.ROOT, "%,d", whole.longValue());
    }
    return cell == null ? "-" : cell.toString().replaceAll("[\\s|]+", " ");
  }

  public static long mebibytes(Number bytes) {
    return Math.round(bytes.doubleValue() / (1 << 20));
  }

  String markdown() {
    return title
        + "\n\n"
        + line(header)
        + "|"
        + "---|".repeat(header.size())
        + "\n"
        + rows.stream().map(Table::line).collect(Collectors.joining());
  }

  private static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
