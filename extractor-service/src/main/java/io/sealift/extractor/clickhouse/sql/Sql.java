package io.sealift.extractor.clickhouse.sql;

import static java.util.Objects.requireNonNull;

import io.sealift.core.manifest.TableName;

/** Quoting, by which a name stays a name and text stays text. */
public final class Sql {
  private static final String ESCAPES = "0abtnvfre";
  private static final String ESCAPED = "\0\u0007\b\t\n\u000b\f\r\u001b";

  private Sql() {}

  public static String name(String name) {
    return quote(name, "`");
  }

  public static String table(TableName table) {
    return name(requireNonNull(table.qualifier())) + "." + name(table.name());
  }

  public static String literal(String text) {
    return quote(text, "'");
  }

  private static String quote(String text, String mark) {
    return mark + text.replace("\\", "\\\\").replace(mark, "\\" + mark) + mark;
  }

  /** Undoes the backslash escapes that the server writes in literals and in TabSeparated. */
  public static String unescape(String text) {
    StringBuilder plain = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '\\' && i + 1 < text.length()) {
        next = text.charAt(++i);
        int escape = ESCAPES.indexOf(next);
        next = escape < 0 ? next : ESCAPED.charAt(escape);
      }
      plain.append(next);
    }
    return plain.toString();
  }
}
