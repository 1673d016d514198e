package io.sealift.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealift.sandbox.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A TCP proxy in front of one test server, with {@link Trap}s and outages. */
final class Proxy implements AutoCloseable {
  private static final Pattern ADDRESS = Pattern.compile("//([^:;/?]+)(?::(\\d+))?");

  private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private final List<Trap> traps = new CopyOnWriteArrayList<>();
  private final Endpoint endpoint;
  private volatile boolean down;
  private volatile Duration latency = Duration.ZERO;

  Proxy(Endpoint server, int defaultPort) throws IOException {
    Matcher address = ADDRESS.matcher(server.url());
    assertThat(address.find()).as("the URL of %s has a host", server.username()).isTrue();
    String host = address.group(1);
    int port = address.group(2) == null ? defaultPort : Integer.parseInt(address.group(2));
    // Traps read the requests, so only the login may be encrypted.
    String url =
        address
            .replaceFirst("//127.0.0.1:" + listener.getLocalPort())
            .replace("encrypt=true", "encrypt=false");
    endpoint = new Endpoint(url, server.username(), server.password());
    threads.execute(() -> accept(host, port));
  }

  Endpoint endpoint() {
    return endpoint;
  }

  Trap set(Trap trap) {
    traps.removeIf(Trap::isOpen);
    traps.add(trap);
    return trap;
  }

  /** Holds back each piece of every request for this long, as a distant server would. */
  void delayRequests(Duration delay) {
    latency = delay;
  }

  /** Cuts every connection, and each new one until {@link #comeBack}. */
  void goDown() {
    down = true;
    links.forEach(Link::close);
  }

  void comeBack() {
    down = false;
  }

  @Override
  public void close() throws IOException {
    listener.close();
    traps.forEach(Trap::cut);
    goDown();
    threads.shutdown();
  }

  private void accept(String host, int port) {
    try {
      while (true) {
        Link link = new Link(listener.accept(), new Socket(host, port));
        links.add(link);
        if (down) {
          link.close();
        } else {
          threads.execute(() -> link.pass(link.client, link.server, link::admitsRequest));
          threads.execute(() -> link.pass(link.server, link.client, link::admitsReply));
        }
      }
    } catch (IOException e) {
      if (!listener.isClosed()) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** One client's connection. */
  private final class Link {
    private final Socket client;
    private final Socket server;
    private volatile Trap onReply;

    Link(Socket client, Socket server) {
      this.client = client;
      this.server = server;
    }

    boolean admitsRequest(ByteBuffer bytes) {
      LockSupport.parkNanos(latency.toNanos());
      // Without its zero bytes, the UTF-16 of TDS reads like the ASCII of HTTP.
      String request = ISO_8859_1.decode(bytes).toString().replace("\0", "");
      for (Trap trap : traps) {
        if (!trap.isOpen() && trap.springsOn(request)) {
          if (trap.holds() == Trap.Holds.REQUEST) {
            return trap.hold();
          }
          onReply = trap;
        }
      }
      return true;
    }

    boolean admitsReply(ByteBuffer bytes) {
      return onReply == null || onReply.hold();
    }

    void pass(Socket from, Socket to, Predicate<ByteBuffer> admits) {
      byte[] buffer = new byte[1 << 16];
      try {
        to.setTcpNoDelay(true);
        InputStream in = from.getInputStream();
        for (int length = in.read(buffer);
            length >= 0 && admits.test(ByteBuffer.wrap(buffer, 0, length));
            length = in.read(buffer)) {
          to.getOutputStream().write(buffer, 0, length);
        }
      } catch (IOException e) {
        // One end has gone, and the other follows.
      }
      close();
    }

    void close() {
      links.remove(this);
      try (client;
          server) {
        server.shutdownOutput();
      } catch (IOException e) {
        // The other direction was quicker.
      }
    }
  }
}
