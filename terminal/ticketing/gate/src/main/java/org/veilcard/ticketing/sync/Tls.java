package org.veilcard.ticketing.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.PilotFiles;

/** TLS contexts from PEM text, as certificate authorities and OpenSSL write it. */
public final class Tls {
  private static final char[] NO_PASSWORD = {};

  private static final Pattern CERTIFICATE =
      Pattern.compile("-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----");

  private Tls() {}

  /** For a server with this certificate chain and unencrypted PKCS #8 key. */
  public static SSLContext serving(Path chainFile, Path keyFile) {
    try (PemReader pem =
        new PemReader(new StringReader(new String(PilotFiles.read(keyFile), UTF_8)))) {
      Certificate[] chain = certificates(certificatesOnly(chainFile).getBytes(UTF_8));
      PemObject key = pem.readPemObject();
      while (key != null && !key.getType().equals("PRIVATE KEY")) {
        key = pem.readPemObject();
      }
      if (key == null) {
        throw new PilotException(
            keyFile
                + " is not an unencrypted PKCS #8 key. Convert it with: openssl pkcs8 -topk8 -nocrypt");
      }
      PrivateKey privateKey =
          KeyFactory.getInstance(chain[0].getPublicKey().getAlgorithm())
              .generatePrivate(new PKCS8EncodedKeySpec(key.getContent()));
      requirePair(privateKey, chain[0]);
      KeyStore store = emptyStore();
      store.setKeyEntry("office", privateKey, NO_PASSWORD, chain);
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, NO_PASSWORD);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);
      return context;
    } catch (IOException | GeneralSecurityException e) {
      throw new PilotException(
          "Cannot use " + chainFile + " with " + keyFile + ": " + e.getMessage(), e);
    }
  }

  /** A server would start with the wrong key, and then fail every handshake. */
  private static void requirePair(PrivateKey key, Certificate certificate)
      throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            switch (key.getAlgorithm()) {
              case "RSA" -> "SHA256withRSA";
              case "EC" -> "SHA256withECDSA";
              default -> key.getAlgorithm();
            });
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certificate.getPublicKey());
    if (!signature.verify(signed)) {
      throw new GeneralSecurityException("the key does not belong to the first certificate.");
    }
  }

  /** The certificates in a file, without a private key that may lie beside them. */
  public static String certificatesOnly(Path file) {
    String text = new String(PilotFiles.read(file), UTF_8);
    String found =
        CERTIFICATE.matcher(text).results().map(match -> match.group() + "\n").collect(joining());
    if (found.isEmpty()) {
      throw new PilotException(file + " holds no PEM certificate.");
    }
    return found;
  }

  /** For a client that trusts these certificates and no others. */
  public static SSLContext trusting(String pem) {
    try {
      KeyStore store = emptyStore();
      for (Certificate certificate : certificates(pem.getBytes(UTF_8))) {
        store.setCertificateEntry("trusted " + store.size(), certificate);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (IOException | GeneralSecurityException e) {
      throw new PilotException("Cannot read the certificate to trust: " + e.getMessage(), e);
    }
  }

  private static Certificate[] certificates(byte[] pem) throws GeneralSecurityException {
    Certificate[] all =
        CertificateFactory.getInstance("X.509")
            .generateCertificates(new ByteArrayInputStream(pem))
            .toArray(Certificate[]::new);
    if (all.length == 0) {
      throw new GeneralSecurityException("it holds no certificate");
    }
    return all;
  }

  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    return store;
  }
}
