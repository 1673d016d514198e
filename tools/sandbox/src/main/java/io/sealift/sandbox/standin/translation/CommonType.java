package io.sealift.sandbox.standin.translation;

import io.sealift.sandbox.standin.types.Collation;
import io.sealift.sandbox.standin.types.Kind;
import io.sealift.sandbox.standin.types.SqlError;
import io.sealift.sandbox.standin.types.SqlType;
import java.util.Comparator;
import java.util.List;

/** SQL Server's data type precedence and collation precedence. */
final class CommonType {
  private CommonType() {}

  /** The type of a CASE, COALESCE or UNION of these values. */
  static SqlType of(List<Typed> values) {
    List<SqlType> types =
        values.stream()
            .filter(value -> value.origin() != Typed.Origin.NULL)
            .map(Typed::type)
            .toList();
    Kind kind = types.stream().map(SqlType::kind).max(Comparator.naturalOrder()).orElse(Kind.INT);
    if (kind.isText() || kind == Kind.BINARY || kind == Kind.VARBINARY) {
      int length =
          types.stream()
              .mapToInt(type -> type.isMax() ? Integer.MAX_VALUE : type.length())
              .max()
              .orElseThrow();
      boolean varying =
          length > kind.longest() || types.stream().anyMatch(type -> !type.kind().isPadded());
      return SqlType.holding(varying ? varying(kind) : kind, length).collated(collation(values));
    }
    if (kind.isDecimal()) {
      List<SqlType> numbers = types.stream().filter(type -> type.kind().isNumber()).toList();
      int whole =
          numbers.stream().mapToInt(type -> type.length() - type.scale()).max().orElseThrow();
      int scale =
          Math.min(38 - whole, numbers.stream().mapToInt(SqlType::scale).max().orElseThrow());
      return SqlType.scaled(kind, whole + scale, scale);
    }
    if (kind.isTemporal() && !kind.isLegacyDateTime() && kind != Kind.DATE) {
      return SqlType.scaled(kind, 0, types.stream().mapToInt(SqlType::scale).max().orElseThrow());
    }
    return SqlType.of(kind);
  }

  /** The type in which two values are compared. Nothing is cut or rounded to reach it. */
  static SqlType forComparison(Typed left, Typed right) {
    SqlType common = of(List.of(left, right));
    if (common.kind().isText() || common.kind().isBytes()) {
      return SqlType.sized(varying(common.kind()), SqlType.MAX).collated(common.collation());
    }
    return common.kind().isTemporal() ? SqlType.of(common.kind()) : common;
  }

  static Kind varying(Kind kind) {
    return kind.isBytes() ? Kind.VARBINARY : kind.isUnicode() ? Kind.NVARCHAR : Kind.VARCHAR;
  }

  static Collation collation(List<Typed> values) {
    for (Typed.Origin claim : List.of(Typed.Origin.COLLATED, Typed.Origin.COLUMN)) {
      List<Collation> claimed =
          values.stream()
              .filter(value -> value.origin() == claim && value.kind().isText())
              .map(value -> value.type().collation())
              .distinct()
              .toList();
      if (claimed.size() > 1) {
        throw new SqlError(
            468,
            "Cannot resolve the collation conflict between \""
                + claimed.get(0).name()
                + "\" and \""
                + claimed.get(1).name()
                + "\".");
      }
      if (!claimed.isEmpty()) {
        return claimed.get(0);
      }
    }
    return Collation.DEFAULT;
  }
}
