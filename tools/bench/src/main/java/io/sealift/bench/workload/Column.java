package io.sealift.bench.workload;

/** One column, whose values follow from its position and the row's number. Column 0 is the key. */
record Column(int position, Kind kind, boolean nullable) {
  private static final int ONE_IN = 10;

  String name() {
    return "f" + position;
  }

  String sourceDefinition() {
    return name() + " " + (nullable ? "Nullable(" + kind.sourceType + ")" : kind.sourceType);
  }

  String targetDefinition() {
    return name() + " " + kind.targetType + (nullable ? " NULL" : " NOT NULL");
  }

  String value() {
    if (position == 0) {
      return "toInt64(number)";
    }
    String value = kind.expression.replace("#", random(position));
    return nullable
        ? "if(%s %% %s = 0, %s, NULL)".formatted(random(500 + position), ONE_IN, value)
        : value;
  }

  /** As BCP's character format has it: in UTC, and with nothing for NULL. */
  String text() {
    String text = "toString(" + name() + (kind == Kind.TIMESTAMP ? ", 'UTC')" : ")");
    return nullable ? "ifNull(" + text + ", '')" : kind == Kind.TIMESTAMP ? text : name();
  }

  private static String random(int stream) {
    return "intHash32(number * 1000 + " + stream + ")";
  }
}
