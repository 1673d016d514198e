package io.sealift.sqlserver.session;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.SocketFactory;

/** Gives the driver the sockets of a {@link Line}. The driver creates it by name. */
public final class LineSockets extends SocketFactory {
  /** The lines that are connecting, by the token that the driver passes to the constructor. */
  static final Map<String, Line> CONNECTING = new ConcurrentHashMap<>();

  private final Line line;

  public LineSockets(String token) {
    line = requireNonNull(CONNECTING.get(token));
  }

  @Override
  public Socket createSocket() throws IOException {
    return line.newSocket();
  }

  @Override
  public Socket createSocket(String host, int port) {
    throw unconnectedOnly();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress local, int localPort) {
    throw unconnectedOnly();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) {
    throw unconnectedOnly();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
    throw unconnectedOnly();
  }

  private static UnsupportedOperationException unconnectedOnly() {
    return new UnsupportedOperationException("The driver connects its sockets itself");
  }
}
