package io.sealift.sandbox.standin.tds;

import io.sealift.sandbox.standin.types.Bytes;
import io.sealift.sandbox.standin.types.Cancelled;
import io.sealift.sandbox.standin.types.SqlError;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** Reads the client's messages, one after another, across their packets. */
public final class Request {
  public static final int SQL_BATCH = 1;
  public static final int REMOTE_CALL = 3;
  public static final int ATTENTION = 6;
  public static final int BULK_LOAD = 7;
  public static final int LOGIN = 16;
  public static final int PRE_LOGIN = 18;

  /** Not a packet type: the client has gone. */
  public static final int CLOSED = 0;

  private static final int HEADER = 8;
  private static final int LAST = 1;
  private static final int IGNORE = 2;
  private static final int RESET = 8;
  private static final byte[] FAREWELL = {CLOSED, LAST | IGNORE, 0, HEADER, 0, 0, 0, 0};

  /** What the thread that watches the socket does as soon as the client stops waiting. */
  public interface Interruption {
    void interrupt() throws InterruptedException;
  }

  private final BlockingQueue<byte[]> packets = new ArrayBlockingQueue<>(64);
  private byte[] packet = {ATTENTION, LAST, 0, HEADER, 0, 0, 0, 0};
  private int position = HEADER;

  /** Moves packets from the socket until it closes. Runs on a thread of its own. */
  public void pump(Socket socket, Interruption interruption) throws InterruptedException {

    byte[] header = new byte[HEADER];
    boolean withinMessage = false;
    try {
      DataInputStream input =
          new DataInputStream(new BufferedInputStream(socket.getInputStream(), 1 << 16));
      while (true) {
        input.readFully(header);
        int length = (int) Bytes.bigAt(header, 2, 2);
        if (length < HEADER || (header[0] == ATTENTION && withinMessage)) {
          throw new IOException("Not a TDS packet");
        }
        withinMessage = (header[1] & LAST) == 0;
        byte[] next = Arrays.copyOf(header, length);
        input.readFully(next, HEADER, length - HEADER);
        if (next[0] == ATTENTION) {
          interruption.interrupt();
        }
        packets.put(next);
      }
    } catch (IOException gone) {
      packets.put(FAREWELL);
      interruption.interrupt();
    }
  }

  /** Skips what is left of the current message, and returns the next one's type. */
  public int next() {
    skipRest();
    if (packet[0] != CLOSED) {
      take();
    }
    return packet[0];
  }

  public void skipRest() {
    while ((packet[1] & LAST) == 0) {
      take();
    }
    position = packet.length;
  }

  /** Whether the client wants a fresh session first, as a connection pool does. */
  public boolean resetsSession() {
    return (packet[1] & RESET) != 0;
  }

  public boolean hasMore() {
    while (position == packet.length && (packet[1] & LAST) == 0) {
      take();
    }
    if ((packet[1] & IGNORE) != 0) {
      throw new Cancelled();
    }
    return position < packet.length;
  }

  public int peek() {
    if (position == packet.length && !hasMore()) {
      throw malformed("it ends too early");
    }
    return packet[position] & 0xff;
  }

  public int unsignedByte() {
    int value = peek();
    position++;
    return value;
  }

  public int unsignedShort() {
    return (int) little(2);
  }

  public long little(int width) {
    long value = 0;
    for (int index = 0; index < width; index++) {
      value |= (long) unsignedByte() << (8 * index);
    }
    return value;
  }

  public void read(Bytes target, int length) {
    for (int left = length; left > 0; ) {
      peek();
      int count = Math.min(left, packet.length - position);
      target.put(packet, position, count);
      position += count;
      left -= count;
    }
  }

  public String text(int units) {
    char[] characters = new char[units];
    for (int index = 0; index < units; index++) {
      characters[index] = (char) unsignedShort();
    }
    return new String(characters);
  }

  public String restAsText() {
    StringBuilder text = new StringBuilder();
    while (hasMore()) {
      text.append((char) unsignedShort());
    }
    return text.toString();
  }

  public void skipHeaders() {
    read(new Bytes(), (int) little(4) - 4);
  }

  public static SqlError malformed(String why) {
    return new SqlError(
        4002, "The incoming tabular data stream (TDS) protocol stream is incorrect: " + why + ".");
  }

  private void take() {
    try {
      packet = packets.take();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      packet = FAREWELL;
    }
    position = HEADER;
  }
}
