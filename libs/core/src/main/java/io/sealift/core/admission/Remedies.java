package io.sealift.core.admission;

import io.sealift.core.contract.SqlType;
import io.sealift.core.manifest.Manifest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The manifest lines that mend a problem, written so that they can be pasted. */
public final class Remedies {
  private static final Pattern BARE = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_()]*");
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");

  private Remedies() {}

  /** Keeps a source column out of the run, in whichever way the manifest let it in. */
  public static String leaveOut(Manifest manifest, String column) {
    List<String> places = new ArrayList<>();
    Optional<Manifest.ColumnOptions> options =
        manifest.columns().stream().filter(entry -> entry.column().equals(column)).findFirst();
    options.ifPresent(entry -> places.add("columns"));
    if (manifest.source().include().contains(column)) {
      places.add("source.include");
    }
    String removal = "removing it from " + String.join(" and ", places);
    if (!manifest.source().include().isEmpty() && !places.isEmpty()) {
      return removal;
    }
    String exclusion = "source: {exclude: [" + yaml(column) + "]}";
    if (options.isEmpty()) {
      return exclusion;
    }
    return removal
        + (options.get().expression() == null
            ? " and adding "
            : " and, if the source has it, adding ")
        + exclusion;
  }

  static String ignore(String targetColumn) {
    return "target: {ignore_columns: [" + yaml(targetColumn) + "]}";
  }

  public static String column(String column, String key, String value) {
    return "columns: {" + yaml(column) + ": {" + key + ": " + yaml(value) + "}}";
  }

  /** An expression that the column has already is not repeated, as it may hold a secret. */
  static String convert(Manifest manifest, String column, SqlType type) {
    if (manifest.columns().stream()
        .anyMatch(entry -> entry.column().equals(column) && entry.expression() != null)) {
      return column(column, "expression", TypeRules.conversion("YOUR_EXPRESSION", type));
    }
    String identifier =
        IDENTIFIER.matcher(column).matches()
            ? column
            : "`" + column.replace("\\", "\\\\").replace("`", "\\`") + "`";
    return column(column, "expression", TypeRules.conversion(identifier, type));
  }

  private static String yaml(String text) {
    if (BARE.matcher(text).matches() && !text.equalsIgnoreCase("null")) {
      return text;
    }
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c)) {
        quoted.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
      } else {
        quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
