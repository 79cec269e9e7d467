package org.veilcard.hosting;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.util.encoders.DecoderException;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.TextFiles;

/** TLS contexts from PEM text, as certificate authorities and OpenSSL write it. */
public final class Tls {
  private static final char[] NO_PASSWORD = {};

  private static final int MAX_PEM_BYTES = 1 << 20;

  private Tls() {}

  /** For a server with this certificate chain and unencrypted key. They may be in one file. */
  public static SSLContext serving(Path chainFile, Path keyFile) {
    try {
      Certificate[] chain = certificates(TextFiles.read(chainFile, MAX_PEM_BYTES));
      PrivateKey privateKey = privateKey(TextFiles.read(keyFile, MAX_PEM_BYTES));
      requirePair(privateKey, chain[0]);
      KeyStore store = emptyStore();
      store.setKeyEntry("server", privateKey, NO_PASSWORD, chain);
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, NO_PASSWORD);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);
      return context;
    } catch (IOException | GeneralSecurityException e) {
      throw new BadInputException(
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
    StringWriter text = new StringWriter();
    try (JcaPEMWriter pem = new JcaPEMWriter(text)) {
      for (Certificate certificate : certificates(TextFiles.read(file, MAX_PEM_BYTES))) {
        pem.writeObject(certificate);
      }
    } catch (IOException | GeneralSecurityException e) {
      throw new BadInputException("Cannot use " + file + ": " + e.getMessage(), e);
    }
    return text.toString();
  }

  /** For a client that trusts these certificates and no others. */
  public static SSLContext trusting(String pem) {
    try {
      KeyStore store = emptyStore();
      for (Certificate certificate : certificates(pem)) {
        store.setCertificateEntry("trusted " + store.size(), certificate);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (IOException | GeneralSecurityException e) {
      throw new BadInputException("Cannot read the certificate to trust: " + e.getMessage(), e);
    }
  }

  private static Certificate[] certificates(String pem)
      throws GeneralSecurityException, IOException {
    List<Certificate> found = new ArrayList<>();
    for (Object item : items(pem)) {
      if (item instanceof X509CertificateHolder certificate) {
        found.add(new JcaX509CertificateConverter().getCertificate(certificate));
      }
    }
    if (found.isEmpty()) {
      throw new GeneralSecurityException("there is no PEM certificate.");
    }
    return found.toArray(Certificate[]::new);
  }

  private static PrivateKey privateKey(String pem) throws GeneralSecurityException, IOException {
    JcaPEMKeyConverter converter =
        new JcaPEMKeyConverter().setAlgorithmMapping(X9ObjectIdentifiers.id_ecPublicKey, "EC");
    for (Object item : items(pem)) {
      if (item instanceof PrivateKeyInfo key) {
        return converter.getPrivateKey(key);
      }
      if (item instanceof PEMKeyPair pair) {
        return converter.getPrivateKey(pair.getPrivateKeyInfo());
      }
    }
    throw new GeneralSecurityException(
        "there is no unencrypted private key. To decrypt one, use: openssl pkey");
  }

  private static List<Object> items(String pem) throws IOException {
    List<Object> items = new ArrayList<>();
    try (PEMParser parser = new PEMParser(new StringReader(pem))) {
      for (Object item = parser.readObject(); item != null; item = parser.readObject()) {
        items.add(item);
      }
    } catch (DecoderException e) {
      throw new IOException("the PEM text is damaged.", e);
    }
    return items;
  }

  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    return store;
  }
}
