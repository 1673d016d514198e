package io.sealift.core.manifest;

/** Reads a table's name with the quoting of the server that holds it. */
final class TableNames {
  /** Outside quotes these are slips, which must not end up in the name of a created table. */
  private static final String PUNCTUATION = "`\"'[]{},;";

  private final String text;
  private final String openings;
  private final boolean backslashEscapes;
  private final String expected;
  private int position;

  private TableNames(String text, String openings, boolean backslashEscapes, String expected) {
    this.text = text.strip();
    this.openings = openings;
    this.backslashEscapes = backslashEscapes;
    this.expected = expected;
  }

  static TableName clickHouse(String text) {
    return new TableNames(
            text,
            "`\"",
            true,
            "must be table or database.table. Put backticks around a part that holds punctuation,"
                + " as in web.`page.views`.")
        .read();
  }

  static TableName sqlServer(String text) {
    TableName table =
        new TableNames(
                text,
                "[\"",
                false,
                "must be table or schema.table; the connection's URL names the database. Put"
                    + " brackets around a part that holds punctuation, as in dbo.[page.views].")
            .read();
    String schema = table.qualifier();
    if (Math.max(table.name().length(), schema == null ? 0 : schema.length())
        > Words.MAX_NAME_LENGTH) {
      throw new BadValueException("has a part of more than 128 characters, SQL Server's limit.");
    }
    if (table.name().startsWith("#")) {
      throw new BadValueException(
          "begins with #, so it is a temporary table that would vanish with its connection.");
    }
    return table;
  }

  private TableName read() {
    if (text.chars().anyMatch(Character::isISOControl)) {
      throw new BadValueException("holds a line break or another control character.");
    }
    String first = part();
    if (position == text.length()) {
      return new TableName(null, first);
    }
    if (text.charAt(position++) != '.') {
      throw new BadValueException(expected);
    }
    String second = part();
    if (position != text.length()) {
      throw new BadValueException(expected);
    }
    return new TableName(first, second);
  }

  private String part() {
    skipSpaces();
    String part =
        position < text.length() && openings.indexOf(text.charAt(position)) >= 0
            ? quoted()
            : bare();
    skipSpaces();
    if (part.isBlank()) {
      throw new BadValueException(expected);
    }
    return part;
  }

  private String bare() {
    int dot = text.indexOf('.', position);
    int end = dot < 0 ? text.length() : dot;
    String part = text.substring(position, end).strip();
    position = end;
    if (part.chars().anyMatch(c -> PUNCTUATION.indexOf(c) >= 0)) {
      throw new BadValueException(expected);
    }
    return part;
  }

  private String quoted() {
    char opening = text.charAt(position++);
    char closing = opening == '[' ? ']' : opening;
    StringBuilder part = new StringBuilder();
    while (position < text.length()) {
      char c = text.charAt(position++);
      boolean more = position < text.length();
      if (c == closing && !(more && text.charAt(position) == closing)) {
        return part.toString();
      }
      boolean escaped =
          backslashEscapes && c == '\\' && more && "\\`\"".indexOf(text.charAt(position)) >= 0;
      part.append(c == closing || escaped ? text.charAt(position++) : c);
    }
    throw new BadValueException("has an opening " + opening + " with no closing " + closing + ".");
  }

  private void skipSpaces() {
    while (position < text.length() && text.charAt(position) == ' ') {
      position++;
    }
  }
}
