package io.sealift.sqlserver.session;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.port.ConnectionSettings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets a URL's {@code trustStore} be a PEM file, the form in which clusters mount authorities. The
 * driver reads only key stores, so it gets a copy as one, and all checking stays the driver's.
 */
final class TrustStore implements AutoCloseable {
  private static final Pattern PROPERTY =
      Pattern.compile(";\\s*trustStore\\s*=\\s*(?:\\{([^}]*)}|([^;]*))", Pattern.CASE_INSENSITIVE);

  private final @Nullable Path copy;

  private TrustStore(@Nullable Path copy) {
    this.copy = copy;
  }

  /** Adds to the driver's {@code properties} what it needs until this is closed. */
  static TrustStore prepare(ConnectionSettings settings, Properties properties) {
    Matcher given = PROPERTY.matcher(settings.url());
    if (!given.find()) {
      return new TrustStore(null);
    }
    try {
      // The driver would take a missing file for an empty store, and blame the server.
      byte[] file =
          Files.readAllBytes(
              Path.of(Objects.requireNonNullElse(given.group(1), given.group(2)).strip()));
      if (!new String(file, StandardCharsets.ISO_8859_1).contains("-----BEGIN CERTIFICATE-----")) {
        return new TrustStore(null);
      }
      Path copy = write(authorities(file));
      properties.setProperty("trustStore", copy.toString());
      properties.setProperty("trustStoreType", "JKS");
      return new TrustStore(copy);
    } catch (IOException | GeneralSecurityException | InvalidPathException e) {
      throw new SealiftException(
          ErrorCode.CONFIGURATION_INVALID,
          "Cannot use the trustStore in the URL of connection '%s' (%s). It must be a readable file of certificates, and java.io.tmpdir writable."
              .formatted(settings.name(), e.getClass().getSimpleName()));
    }
  }

  private static KeyStore authorities(byte[] pem) throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    for (Certificate authority :
        CertificateFactory.getInstance("X.509")
            .generateCertificates(new ByteArrayInputStream(pem))) {
      store.setCertificateEntry(Integer.toString(store.size()), authority);
    }
    return store;
  }

  private static Path write(KeyStore store) throws IOException, GeneralSecurityException {
    Path copy = Files.createTempFile("sealift-", ".jks");
    try (OutputStream out = Files.newOutputStream(copy)) {
      store.store(out, new char[0]);
    }
    return copy;
  }

  @Override
  public void close() {
    try {
      if (copy != null) {
        Files.deleteIfExists(copy);
      }
    } catch (IOException e) {
      // It holds only public certificates, and the connection is worth more than its room.
    }
  }
}
