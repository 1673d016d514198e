package io.sealift.sandbox.standin.tds;

import io.sealift.sandbox.standin.postgres.Cells;
import io.sealift.sandbox.standin.types.Bytes;
import io.sealift.sandbox.standin.types.Collation;
import io.sealift.sandbox.standin.types.Kind;
import io.sealift.sandbox.standin.types.SqlError;
import io.sealift.sandbox.standin.types.SqlType;
import io.sealift.sandbox.standin.types.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Writes the server's tokens. Like SQL Server, it sends only full packets until the reply ends. */
public final class Response {
  /** A row count for a statement that reports none. */
  public static final long NO_COUNT = -1;

  private static final int HEADER = 8;
  private static final int DONE = 0xfd;
  private static final int DONE_PROCEDURE = 0xfe;
  private static final int DONE_IN_PROCEDURE = 0xff;
  private static final int DONE_BYTES = 13;
  private static final int MORE = 0x01;
  private static final int ERROR = 0x02;
  private static final int COUNT = 0x10;
  private static final int ATTENTION = 0x20;
  private static final int CALL_IN_BATCH = 0x80;

  private final OutputStream socket;
  private final int sessionId;
  private final Bytes tokens = new Bytes();
  private final Bytes packets = new Bytes();
  private int packetSize = 4096;
  private int packetNumber;
  private int lastDone = -1;

  public Response(OutputStream socket, int sessionId) {
    this.socket = socket;
    this.sessionId = sessionId;
  }

  public void acceptLogin(Login login, String database) {
    changeDatabase(database);
    int start = open(0xe3);
    tokens.put(7);
    tokens.put(5);
    tokens.little(Collation.DEFAULT.wireForm(), 5);
    tokens.put(0);
    close(start);
    changeText(2, "us_english", "");
    start = open(0xad);
    tokens.put(1);
    tokens.big(Login.TDS_7_4, 4);
    text("Microsoft SQL Server", 1);
    tokens.big(0x100003e8, 4);
    close(start);
    changeText(4, Integer.toString(login.packetSize()), Integer.toString(packetSize));
    finish();
    packetSize = login.packetSize();
  }

  public void changeDatabase(String database) {
    changeText(1, database, database);
  }

  public void acknowledgeReset() {
    changeText(18, "", "");
  }

  public void beginTransaction(long descriptor) {
    int start = open(0xe3);
    tokens.put(8);
    tokens.put(8);
    tokens.little(descriptor, 8);
    tokens.put(0);
    close(start);
  }

  public void endTransaction(long descriptor, boolean committed) {
    int start = open(0xe3);
    tokens.put(committed ? 9 : 10);
    tokens.put(0);
    tokens.put(8);
    tokens.little(descriptor, 8);
    close(start);
  }

  /** Up to severity 10 it is only information. */
  public void message(SqlError error) {
    int start = open(error.severity() > 10 ? 0xaa : 0xab);
    tokens.little(error.number(), 4);
    tokens.put(error.state());
    tokens.put(error.severity());
    text(error.text().substring(0, Math.min(error.text().length(), 4000)), 2);
    text("stand-in", 1);
    text("", 1);
    tokens.little(1, 4);
    close(start);
  }

  public void columns(List<ResultColumn> columns) {
    tokens.put(0x81);
    tokens.little(columns.size(), 2);
    for (ResultColumn column : columns) {
      boolean rowVersion = column.type().kind() == Kind.TIMESTAMP;
      tokens.little(rowVersion ? 80 : 0, 4);
      int role = column.identity() ? 0x10 : column.computed() ? 0x20 : rowVersion ? 0 : 0x08;
      tokens.little(role | (column.nullable() ? 1 : 0), 2);
      WireValues.writeType(tokens, column.type());
      text(column.name(), 1);
    }
  }

  /** Writes a row from COPY's binary format. */
  public void row(SqlType[] types, byte[] message, int offset) {
    tokens.put(0xd1);
    int at = offset;
    for (SqlType type : types) {
      at = WireValues.write(tokens, type, message, at);
    }
    if (tokens.size() >= 1 << 16) {
      send(false);
    }
  }

  public void returnStatus(int status) {
    tokens.put(0x79);
    tokens.little(status, 4);
  }

  public void returnValue(int ordinal, String name, Value value) {
    tokens.put(0xac);
    tokens.little(ordinal, 2);
    text(name, 1);
    tokens.put(1);
    tokens.little(0, 4);
    tokens.little(1, 2);
    WireValues.writeType(tokens, value.type());
    Bytes cell = new Bytes();
    Cells.write(cell, value.type(), value.content());
    WireValues.write(tokens, value.type(), cell.array(), 0);
  }

  public void statementDone(Command command, long count, boolean inProcedure) {
    int status = (command == Command.FAILED ? ERROR : 0) | (count == NO_COUNT ? 0 : COUNT);
    done(inProcedure ? DONE_IN_PROCEDURE : DONE, status, command.code(), Math.max(0, count));
  }

  public void procedureDone(boolean failed, boolean anotherCallFollows) {
    done(
        DONE_PROCEDURE,
        (failed ? ERROR : 0) | (anotherCallFollows ? CALL_IN_BATCH : 0),
        Command.EXECUTE.code(),
        0);
  }

  public void acknowledgeAttention() {
    done(DONE, ATTENTION, Command.FAILED.code(), 0);
  }

  /** Ends the reply. Its last token is the one DONE that promises no more. */
  public void finish() {
    if (lastDone < 0
        || lastDone + DONE_BYTES != tokens.size()
        || tokens.array()[lastDone] == (byte) DONE_IN_PROCEDURE) {
      done(DONE, 0, Command.OTHER.code(), 0);
    }
    tokens.array()[lastDone + 1] &= (byte) ~MORE;
    send(true);
  }

  /** Sends a whole message that is not made of tokens. */
  void raw(byte[] message) {
    tokens.put(message, 0, message.length);
    send(true);
  }

  private void done(int token, int status, int command, long count) {
    lastDone = tokens.size();
    tokens.put(token);
    tokens.little(status | MORE, 2);
    tokens.little(command, 2);
    tokens.little(count, 8);
  }

  private void changeText(int what, String now, String before) {
    int start = open(0xe3);
    tokens.put(what);
    text(now, 1);
    text(before, 1);
    close(start);
  }

  private int open(int token) {
    tokens.put(token);
    tokens.little(0, 2);
    return tokens.size();
  }

  private void close(int start) {
    tokens.setLittle(start - 2, tokens.size() - start, 2);
  }

  private void text(String text, int lengthWidth) {
    tokens.little(text.length(), lengthWidth);
    text.chars().forEach(unit -> tokens.little(unit, 2));
  }

  private void send(boolean all) {
    int capacity = packetSize - HEADER;
    int sent = 0;
    packets.resize(0);
    while (tokens.size() - sent > (all ? 0 : capacity)) {
      int length = Math.min(capacity, tokens.size() - sent);
      packets.put(4);
      packets.put(sent + length == tokens.size() ? 1 : 0);
      packets.big(HEADER + (long) length, 2);
      packets.big(sessionId, 2);
      packets.put(++packetNumber);
      packets.put(0);
      packets.put(tokens.array(), sent, length);
      sent += length;
    }
    System.arraycopy(tokens.array(), sent, tokens.array(), 0, tokens.size() - sent);
    tokens.resize(tokens.size() - sent);
    lastDone = -1;
    packetNumber = all ? 0 : packetNumber;
    try {
      socket.write(packets.array(), 0, packets.size());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
