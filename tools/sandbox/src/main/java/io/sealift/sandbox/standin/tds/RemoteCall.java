package io.sealift.sandbox.standin.tds;

import io.sealift.sandbox.standin.types.SqlError;
import io.sealift.sandbox.standin.types.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One call of an RPC request. */
public record RemoteCall(String procedure, List<Parameter> parameters) {
  private static final int SEPARATOR = 0xff;
  private static final Map<Integer, String> WELL_KNOWN =
      Map.of(
          10,
          "sp_executesql",
          11,
          "sp_prepare",
          12,
          "sp_execute",
          13,
          "sp_prepexec",
          15,
          "sp_unprepare");

  /** The name is empty if the parameter is given by position. */
  public record Parameter(String name, Value value, boolean output) {}

  public static List<RemoteCall> readAll(Request request) {
    List<RemoteCall> calls = new ArrayList<>();
    while (request.hasMore()) {
      int nameLength = request.unsignedShort();
      String procedure =
          nameLength == 0xffff ? WELL_KNOWN.get(request.unsignedShort()) : request.text(nameLength);
      if (procedure == null) {
        throw SqlError.unsupported("server cursors");
      }
      request.unsignedShort();
      List<Parameter> parameters = new ArrayList<>();
      for (int next; request.hasMore() && (next = request.unsignedByte()) != SEPARATOR; ) {
        parameters.add(parameter(request, request.text(next)));
      }
      if (parameters.size() > 2100) {
        throw new SqlError(
            8003,
            "The incoming request has too many parameters. The server supports a maximum of 2100"
                + " parameters.");
      }
      calls.add(new RemoteCall(procedure, parameters));
    }
    return calls;
  }

  private static Parameter parameter(Request request, String name) {
    boolean output = (request.unsignedByte() & 1) != 0;
    WireValue value = new WireValue(WireType.read(request));
    if (!value.read(request)) {
      return new Parameter(name, new Value(value.type(), null), output);
    }
    if (!value.isValid()) {
      throw new SqlError(
          8023,
          "The incoming tabular data stream (TDS) remote procedure call (RPC) protocol stream is"
              + " incorrect. The supplied value is not a valid instance of data type "
              + value.type().kind().sqlName()
              + ".");
    }
    return new Parameter(name, new Value(value.type(), value.toObject()), output);
  }
}
