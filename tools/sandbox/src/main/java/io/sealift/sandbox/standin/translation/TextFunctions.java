package io.sealift.sandbox.standin.translation;

import io.sealift.sandbox.standin.types.Conversion;
import io.sealift.sandbox.standin.types.Kind;
import io.sealift.sandbox.standin.types.SqlError;
import io.sealift.sandbox.standin.types.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Functions of text and bytes, whose result type follows their first argument. */
final class TextFunctions {
  private TextFunctions() {}

  static Typed call(String name, List<Typed> arguments) {
    Typed first = arguments.isEmpty() ? Typed.NULL : arguments.get(0);
    return switch (name + "/" + arguments.size()) {
      case "LEN/1" ->
          Typed.computed(
              "length(" + text(first).sql() + ")",
              first.type().isMax() ? SqlType.BIGINT : SqlType.INT);
      case "UPPER/1", "LOWER/1" ->
          shortened(name + "(" + text(first).raw() + " COLLATE \"und-x-icu\")", text(first));
      case "LTRIM/1", "RTRIM/1", "TRIM/1", "REVERSE/1" ->
          shortened(name + "(" + text(first).raw() + ")", text(first));
      case "LEFT/2", "RIGHT/2" ->
          shortened(
              name
                  + "("
                  + text(first).raw()
                  + ",within("
                  + integer(arguments.get(1))
                  + ",0,2147483647,537)::int)",
              text(first));
      case "SUBSTRING/3" -> {
        Typed whole = first.kind().isBytes() ? first : text(first);
        yield shortened(
            "substr("
                + whole.raw()
                + ","
                + integer(arguments.get(1))
                + ","
                + integer(arguments.get(2))
                + ")",
            whole);
      }
      case "REPLICATE/2" ->
          lengthened(
              "repeat(" + text(first).raw() + "," + integer(arguments.get(1)) + ")",
              List.of(text(first)));
      case "REPLACE/3" -> replace(arguments.stream().map(TextFunctions::text).toList());
      case "CHARINDEX/2" ->
          Typed.computed(
              "regexp_instr("
                  + folded(text(arguments.get(1)))
                  + ",'***='||"
                  + folded(text(first))
                  + ",1,1,0,'"
                  + caseFlag(arguments)
                  + "')*sign(length("
                  + text(first).raw()
                  + "))",
              SqlType.INT);
      case "HASHBYTES/2" -> hash(first, arguments.get(1));
      default ->
          throw SqlError.unsupported(
              "the function " + name + " with " + arguments.size() + " argument(s)");
    };
  }

  static Typed concat(List<Typed> arguments) {
    List<Typed> parts = arguments.stream().map(TextFunctions::text).toList();
    return lengthened(
        parts.stream().map(Typed::raw).collect(Collectors.joining(",", "concat(", ")")), parts);
  }

  private static Typed replace(List<Typed> parts) {
    String found =
        "regexp_replace("
            + folded(parts.get(0))
            + ",'***='||"
            + folded(parts.get(1))
            + ",replace("
            + folded(parts.get(2))
            + ",'\\','\\\\'),'g"
            + caseFlag(parts)
            + "')";
    return lengthened(
        "CASE "
            + parts.get(1).raw()
            + " WHEN '' THEN "
            + folded(parts.get(0))
            + " ELSE "
            + found
            + " END",
        parts);
  }

  private static Typed hash(Typed algorithm, Typed input) {
    String function =
        Map.of("SHA2_256", "sha256", "SHA2_512", "sha512")
            .get(String.valueOf(algorithm.constant()).toUpperCase(Locale.ROOT));
    if (function == null || !(input.kind().isText() || input.kind().isBytes())) {
      throw SqlError.unsupported("HASHBYTES, except SHA2_256 and SHA2_512 of text or bytes");
    }
    String bytes =
        Casts.convert(input, SqlType.sized(Kind.VARBINARY, SqlType.MAX), Conversion.EXPLICIT).sql();
    return Typed.computed(function + "(" + bytes + ")", SqlType.sized(Kind.VARBINARY, 8000));
  }

  /** Under a collation that knows the letter case of every script. */
  private static String folded(Typed text) {
    return "(" + text.raw() + " COLLATE \"und-x-icu\")";
  }

  private static String caseFlag(List<Typed> operands) {
    return CommonType.collation(operands).ignoresCase() ? "i" : "";
  }

  private static Typed text(Typed value) {
    return value.kind().isText() ? value : Casts.implicit(value, SqlType.sized(Kind.VARCHAR, 8000));
  }

  private static String integer(Typed value) {
    return Casts.implicit(value, SqlType.INT).sql();
  }

  private static Typed shortened(String sql, Typed source) {
    SqlType type = source.type();
    return Typed.computed(
        sql,
        SqlType.sized(CommonType.varying(type.kind()), type.length()).collated(type.collation()),
        List.of(source));
  }

  /** Unless an operand is a (max) type, the result is cut at 8,000 bytes. */
  private static Typed lengthened(String sql, List<Typed> operands) {
    SqlType common = CommonType.of(operands);
    Kind kind = CommonType.varying(common.kind());
    boolean unbounded = operands.stream().anyMatch(operand -> operand.type().isMax());
    SqlType type =
        SqlType.sized(kind, unbounded ? SqlType.MAX : kind.longest()).collated(common.collation());
    return Typed.computed(
        unbounded ? sql : "left(" + sql + "," + kind.longest() + ")", type, operands);
  }
}
