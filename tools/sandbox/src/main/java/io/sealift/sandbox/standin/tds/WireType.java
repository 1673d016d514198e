package io.sealift.sandbox.standin.tds;

import io.sealift.sandbox.standin.types.Collation;
import io.sealift.sandbox.standin.types.Kind;
import io.sealift.sandbox.standin.types.SqlError;
import io.sealift.sandbox.standin.types.SqlType;
import java.util.Arrays;

/** A type as a client declares it (TYPE_INFO), with the way that its values give their length. */
public record WireType(SqlType type, Framing framing) {
  static final int ANY_INTEGER = 0x26;
  static final int ANY_FLOAT = 0x6d;
  static final int ANY_MONEY = 0x6e;
  static final int ANY_DATETIME = 0x6f;

  private static final int FIXED_BIT = 0x32;
  private static final int NTEXT = 0x63;
  private static final int TEXT = 0x23;
  private static final int IMAGE = 0x22;

  /** How a value gives its length. */
  public enum Framing {
    FIXED,
    BYTE,
    SHORT,
    LONG,
    CHUNKS
  }

  public static WireType read(Request request) {
    int code = request.unsignedByte();
    return switch (code) {
      case ANY_INTEGER -> ofWidth(request, Kind.TINYINT, Kind.SMALLINT, Kind.INT, Kind.BIGINT);
      case ANY_FLOAT -> ofWidth(request, Kind.REAL, Kind.FLOAT);
      case ANY_MONEY -> ofWidth(request, Kind.SMALLMONEY, Kind.MONEY);
      case ANY_DATETIME -> ofWidth(request, Kind.SMALLDATETIME, Kind.DATETIME);
      case FIXED_BIT -> new WireType(SqlType.BIT, Framing.FIXED);
      case NTEXT, TEXT, IMAGE -> {
        request.little(4);
        request.little(code == IMAGE ? 0 : 5);
        Kind kind = code == NTEXT ? Kind.NVARCHAR : code == TEXT ? Kind.VARCHAR : Kind.VARBINARY;
        yield new WireType(SqlType.sized(kind, SqlType.MAX), Framing.LONG);
      }
      default ->
          ofKind(
              request,
              Arrays.stream(Kind.values())
                  .filter(kind -> kind.systemTypeId() == code)
                  .findFirst()
                  .orElseThrow(
                      () -> SqlError.unsupported("the TDS type 0x" + Integer.toHexString(code))));
    };
  }

  private static WireType ofKind(Request request, Kind kind) {
    return switch (kind) {
      case BINARY, VARBINARY, CHAR, VARCHAR, NCHAR, NVARCHAR, TIMESTAMP -> {
        int bytes = request.unsignedShort();
        Collation collation = Collation.likeWireForm(request.little(kind.isText() ? 5 : 0));
        if (bytes == 0xffff) {
          yield new WireType(SqlType.sized(kind, SqlType.MAX).collated(collation), Framing.CHUNKS);
        }
        if (bytes > 8000) {
          throw Request.malformed("a length above 8000 bytes needs a (max) type");
        }
        yield new WireType(
            SqlType.sized(kind, kind.isUnicode() ? bytes / 2 : bytes).collated(collation),
            Framing.SHORT);
      }
      case UNIQUEIDENTIFIER, BIT -> ofWidth(request, kind);
      case TINYINT,
          SMALLINT,
          INT,
          BIGINT,
          SMALLMONEY,
          MONEY,
          REAL,
          FLOAT,
          SMALLDATETIME,
          DATETIME ->
          new WireType(SqlType.of(kind), Framing.FIXED);
      case DECIMAL, NUMERIC -> {
        request.unsignedByte();
        SqlType type = SqlType.scaled(kind, request.unsignedByte(), request.unsignedByte());
        if (type.length() < 1 || type.length() > 38 || type.scale() > type.length()) {
          throw Request.malformed("invalid precision or scale");
        }
        yield new WireType(type, Framing.BYTE);
      }
      case DATE -> new WireType(SqlType.of(kind), Framing.BYTE);
      case TIME, DATETIME2, DATETIMEOFFSET -> {
        int scale = request.unsignedByte();
        if (scale > 7) {
          throw Request.malformed("invalid scale");
        }
        yield new WireType(SqlType.scaled(kind, 0, scale), Framing.BYTE);
      }
    };
  }

  private static WireType ofWidth(Request request, Kind... kinds) {
    int width = request.unsignedByte();
    return Arrays.stream(kinds)
        .map(SqlType::of)
        .filter(type -> type.maxBytes() == width)
        .findFirst()
        .map(type -> new WireType(type, Framing.BYTE))
        .orElseThrow(() -> Request.malformed("invalid type length"));
  }
}
