package dev.countersign.source.mysql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.countersign.testing.Await;
import dev.countersign.testing.LoopbackCertificate;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLSocketFactory;

/**
 * Speaks just enough of MySQL's protocol to ask one client for its password in clear, over TLS with
 * a self-signed certificate, and for a file.
 */
final class GreedyServer implements AutoCloseable {
  private static final String OK = "\0\0\0\2\0\0\0";

  /** Protocol 4.1, TLS, local files and login plugins. */
  private static final String GREETING =
      "\n11.4.0-MariaDB\0\1\0\0\0"
          + "12345678\0\u0080\u008a-\2\0\u0008\0\u0015"
          + "\0".repeat(10)
          + "123456789012\0mysql_clear_password\0";

  private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  private final StringBuilder heard = new StringBuilder();
  private final CompletableFuture<Void> served;
  private Socket client;
  private int sequence;

  GreedyServer(Path wanted) throws IOException, GeneralSecurityException {
    SSLSocketFactory tls = LoopbackCertificate.shared().serverContext().getSocketFactory();
    served = CompletableFuture.runAsync(() -> serve(tls, wanted), job -> new Thread(job).start());
  }

  String url(String password, String sslMode) {
    return "mysql://reader:%s@127.0.0.1:%d?sslmode=%s"
        .formatted(password, listener.getLocalPort(), sslMode);
  }

  /** All that the client sent, once it has hung up. */
  String heard() {
    served.orTimeout(Await.PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    return heard.toString();
  }

  private void serve(SSLSocketFactory tls, Path wanted) {
    try (Socket plain = listener.accept()) {
      client = plain;
      send(GREETING);
      receive();
      client = tls.createSocket(plain, null, true);
      while (true) {
        if (receive().contains("LOCAL INFILE")) {
          send("\u00fb" + wanted);
          String part;
          do {
            part = receive();
          } while (!part.isEmpty());
        }
        send(OK);
      }
    } catch (IOException hungUp) {
      // Every conversation ends this way.
    }
  }

  private String receive() throws IOException {
    byte[] head = client.getInputStream().readNBytes(4);
    if (head.length < 4) {
      throw new EOFException();
    }
    sequence = head[3] + 1;
    int length = Byte.toUnsignedInt(head[0]) + 256 * Byte.toUnsignedInt(head[1]);
    String packet = new String(client.getInputStream().readNBytes(length), ISO_8859_1);
    heard.append(packet);
    return packet;
  }

  private void send(String packet) throws IOException {
    String head = (char) packet.length() + "\0\0" + (char) sequence;
    client.getOutputStream().write((head + packet).getBytes(ISO_8859_1));
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
