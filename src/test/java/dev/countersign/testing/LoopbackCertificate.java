package dev.countersign.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A self-signed certificate for this host, made by the JDK's keytool. */
public final class LoopbackCertificate {
  private static final String ALIAS = "loopback";
  private static LoopbackCertificate shared;

  private final KeyStore store;

  private LoopbackCertificate(String algorithm, String kind, String host) throws IOException {
    Path folder = Files.createTempDirectory("certificate");
    Path file = folder.resolve("store.p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-keyalg", algorithm, "-keystore", file.toString()));
    command.addAll(List.of("-alias", ALIAS, "-storepass", ALIAS));
    command.addAll(List.of("-dname", "CN=" + host, "-ext", "san=" + kind + ":" + host));
    new ProcessBuilder(command).start().onExit().join();
    try {
      store = KeyStore.getInstance(file.toFile(), ALIAS.toCharArray());
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
    Files.delete(file);
    Files.delete(folder);
  }

  /** For the address 127.0.0.1, and not for the name localhost. */
  public static synchronized LoopbackCertificate shared() throws IOException {
    if (shared == null) {
      shared = withKey("EC");
    }
    return shared;
  }

  public static LoopbackCertificate withKey(String algorithm) throws IOException {
    return new LoopbackCertificate(algorithm, "ip", "127.0.0.1");
  }

  /** For the name localhost, and not for its address. */
  public static LoopbackCertificate byName() throws IOException {
    return new LoopbackCertificate("EC", "dns", "localhost");
  }

  public Path write(Path file) throws IOException {
    try {
      return Files.writeString(file, pem("CERTIFICATE", store.getCertificate(ALIAS).getEncoded()));
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  Path writeKey(Path file) throws IOException {
    try {
      byte[] key = store.getKey(ALIAS, ALIAS.toCharArray()).getEncoded();
      Files.deleteIfExists(file);
      return Files.writeString(file, pem("PRIVATE KEY", key));
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  public SSLContext serverContext() throws GeneralSecurityException {
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, ALIAS.toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }

  private static String pem(String label, byte[] bytes) {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes);
    return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
  }
}
