package io.sealift.payload;

import io.sealift.core.contract.ColumnContract;
import io.sealift.core.contract.Contract;
import io.sealift.core.contract.WireType;
import io.sealift.core.digest.Fingerprint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * The Arrow schema of a contract. Values keep ClickHouse's little-endian bytes. Where Arrow has no
 * type for those bytes, a column holds plain integers or bytes, and its metadata gives the meaning.
 */
public final class WireSchema {
  /** The width of a column whose values differ in length. */
  public static final int VARIABLE = 0;

  private static final String WIRE_KEY = "sealift.wire";

  private WireSchema() {}

  /** The bytes that one value takes in a payload, or {@link #VARIABLE}. */
  public static int width(WireType wire) {
    return switch (wire.kind()) {
      case BOOLEAN -> 1;
      case SIGNED, UNSIGNED, FLOAT, FIXED_STRING -> wire.size();
      case DECIMAL -> wire.size() <= 9 ? 4 : wire.size() <= 18 ? 8 : wire.size() <= 38 ? 16 : 32;
      case STRING, LABEL -> VARIABLE;
      case UUID -> 16;
      case DATE -> 4;
      case TIMESTAMP, TIME -> 8;
    };
  }

  static Schema of(Contract contract) {
    return new Schema(
        contract.columns().stream().map(WireSchema::field).toList(),
        Map.of(WIRE_KEY, Contract.WIRE_NAME));
  }

  /** Covers what the schema means, not how one version of Arrow spells it. */
  static String digest(Contract contract) {
    Fingerprint fingerprint = new Fingerprint().add(Contract.WIRE_NAME);
    for (ColumnContract column : contract.columns()) {
      fingerprint.add(column.name(), column.sourceNullable(), meaning(column.wire()));
    }
    return fingerprint.hex();
  }

  private static Field field(ColumnContract column) {
    Map<String, String> metadata = Map.of(WIRE_KEY, meaning(column.wire()));
    return new Field(
        column.name(),
        new FieldType(column.sourceNullable(), arrowType(column.wire()), null, metadata),
        List.of());
  }

  private static String meaning(WireType wire) {
    return wire.kind() + "(" + wire.size() + "," + wire.scale() + ")";
  }

  private static ArrowType arrowType(WireType wire) {
    int width = width(wire);
    int bits = width * Byte.SIZE;
    return switch (wire.kind()) {
      case BOOLEAN, SIGNED, UNSIGNED ->
          width <= Long.BYTES
              ? new ArrowType.Int(bits, wire.kind() == WireType.Kind.SIGNED)
              : new ArrowType.FixedSizeBinary(width);
      case FLOAT ->
          new ArrowType.FloatingPoint(
              width == Float.BYTES ? FloatingPointPrecision.SINGLE : FloatingPointPrecision.DOUBLE);
      case DECIMAL ->
          width <= Long.BYTES
              ? new ArrowType.Int(bits, true)
              : new ArrowType.Decimal(wire.size(), wire.scale(), bits);
      case STRING, LABEL -> ArrowType.Binary.INSTANCE;
      case FIXED_STRING, UUID -> new ArrowType.FixedSizeBinary(width);
      case DATE -> new ArrowType.Date(DateUnit.DAY);
      case TIMESTAMP ->
          unit(wire)
              .<ArrowType>map(unit -> new ArrowType.Timestamp(unit, "UTC"))
              .orElseGet(() -> new ArrowType.Int(bits, true));
      // ClickHouse's times may be negative or longer than a day; Arrow's may not.
      case TIME ->
          unit(wire)
              .<ArrowType>map(ArrowType.Duration::new)
              .orElseGet(() -> new ArrowType.Int(bits, true));
    };
  }

  private static Optional<TimeUnit> unit(WireType wire) {
    return Optional.ofNullable(
        Map.of(
                0, TimeUnit.SECOND,
                3, TimeUnit.MILLISECOND,
                6, TimeUnit.MICROSECOND,
                9, TimeUnit.NANOSECOND)
            .get(wire.scale()));
  }
}
