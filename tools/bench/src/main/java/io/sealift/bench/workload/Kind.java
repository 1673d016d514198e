package io.sealift.bench.workload;

/**
 * A sort of column. The target's type is the one that Sealift would create. No text is empty, ends
 * in a space or holds a tab or a line break, because freebcp would not load it exactly.
 */
public enum Kind {
  INT("Int32", "int", Integer.BYTES, "toInt32(# % 2000000) - 1000000"),
  BIGINT("Int64", "bigint", Long.BYTES, "toInt64(#) * 1000003"),
  FLOAT("Float64", "float", Double.BYTES, "# / 1000"),
  DECIMAL(
      "Decimal(18, 2)",
      "decimal(18,2)",
      Long.BYTES,
      "toDecimal64(concat(toString(toInt32(# % 200000) - 50000), '.', toString(10 + # % 89)), 2)"),
  LONG_DECIMAL(
      "Decimal(38, 10)",
      "decimal(38,10)",
      2 * Long.BYTES,
      "toDecimal128(concat(toString(#), toString(# % 9973), '.', toString(# % 999999937)), 10)"),
  DATE("Date", "date", Short.BYTES, "toDate('2020-01-01') + # % 2000"),
  TIMESTAMP("DateTime", "datetime2(0)", Integer.BYTES, "toDateTime(1700000000 + # % 30000000)"),
  ASCII("String", "nvarchar(max)", 0, "concat('/items/', toString(# % 10000000), '/view')"),
  UNICODE(
      "String",
      "nvarchar(max)",
      0,
      "concat(['Die Lieferung verspätet sich um zwölf Stunden', 'Посылка передана в службу"
          + " доставки', '荷物は明日の午前中に倉庫へ到着する予定です', 'تم تسليم الشحنة إلى المستودع', 'Thanks, it came"
          + " early 🎉📦 five stars'][1 + # % 5], ' №', toString(#))");

  final String sourceType;
  final String targetType;

  /** In RowBinary; 0 for text. */
  final int width;

  /** With {@code #} for a random 32-bit number. */
  final String expression;

  Kind(String sourceType, String targetType, int width, String expression) {
    this.sourceType = sourceType;
    this.targetType = targetType;
    this.width = width;
    this.expression = expression;
  }
}
