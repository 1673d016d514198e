package io.sealift.testkit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;

/** Ends TLS on loopback for a server that has none. */
public class TlsFront implements AutoCloseable {
  private final SSLContext context;
  private final String host;
  private final int port;
  private final ServerSocket listener;
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();

  public TlsFront(SSLContext context, String host, int port) throws IOException {
    this.context = context;
    this.host = host;
    this.port = port;
    listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    threads.execute(this::accept);
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** Returns the client's side in plain text. A protocol may have more to do than this. */
  protected Socket secure(Socket client, Socket server) throws IOException {
    return layer(client);
  }

  protected final SSLSocket layer(Socket client) throws IOException {
    return (SSLSocket) context.getSocketFactory().createSocket(client, null, true);
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        sockets.add(client);
        threads.execute(() -> serve(client));
      }
    } catch (IOException closed) {
      threads.shutdown();
    }
  }

  private void serve(Socket client) {
    try (client;
        Socket server = new Socket(host, port)) {
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      Socket plain = secure(client, server);
      threads.execute(() -> copy(server, plain));
      copy(plain, server);
    } catch (IOException refused) {
      // The client tells the test why.
    }
  }

  private static void copy(Socket from, Socket to) {
    try (to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException ended) {
      // Closing passes the end on.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
