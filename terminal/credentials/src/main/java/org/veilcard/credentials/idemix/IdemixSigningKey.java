package org.veilcard.credentials.idemix;

import java.math.BigInteger;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.util.BigIntegers;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.IssuerFiles;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Signer;
import org.veilcard.credentials.SigningKey;
import org.veilcard.credentials.TextFiles;
import org.veilcard.credentials.VerifyingKey;
import org.veilcard.credentials.idemix.IrmaXml.Parsed;
import org.veilcard.credentials.spi.Octets;

/** An Idemix key pair. */
public final class IdemixSigningKey implements SigningKey {
  static final String KEY_FILE = "private-key.xml";

  private final IdemixVerifyingKey publicKey;
  private final Parsed<Factors> secret;

  IdemixSigningKey(IdemixVerifyingKey publicKey, Parsed<Factors> secret) {
    this.publicKey = publicKey;
    this.secret = secret;
  }

  /** A pair that has no folder yet. */
  static IdemixSigningKey of(
      Parsed<PublicKey> key,
      @Nullable KeyProof proof,
      CredentialType type,
      Parsed<Factors> secret) {
    IssuerFiles files = Accumulator.start(Map.of(KEY_FILE, secret.xml()));
    return new IdemixSigningKey(new IdemixVerifyingKey(key, proof, type, files), secret);
  }

  /** Reads a pair that was made elsewhere, and checks all that its factors allow. */
  static IdemixSigningKey importXml(CredentialType type, Path publicFile, Path privateFile) {
    Parsed<PublicKey> parsed = TextFiles.parse(publicFile, IrmaXml.MAX_BYTES, IrmaXml::parsePublic);
    PublicKey key = parsed.key();
    IdemixSigningKey pair =
        of(IrmaXml.reservedFor(type, parsed), null, type, readSecret(key, privateFile));
    if (!pair.secret
        .key()
        .suits(Stream.concat(Stream.of(key.z(), key.s()), key.r().stream()).toList())) {
      throw new BadInputException(
          "The key in "
              + publicFile
              + " is unsound: it needs safe primes, and bases that are squares");
    }
    return pair;
  }

  static IdemixSigningKey read(IdemixVerifyingKey publicKey, Path file) {
    return new IdemixSigningKey(publicKey, readSecret(publicKey.numbers(), file));
  }

  private static Parsed<Factors> readSecret(PublicKey key, Path file) {
    return TextFiles.parse(file, IrmaXml.MAX_BYTES, text -> IrmaXml.parsePrivate(text, key.n()));
  }

  /** Starts to issue a credential with these values, as a card takes them. */
  public CredentialSigner begin(List<byte[]> values) {
    if (values.size() != publicKey.count()) {
      throw new IllegalArgumentException("The credential has " + publicKey.count() + " attributes");
    }
    return new CredentialSigner(
        publicKey.numbers(),
        secret.key(),
        values.stream().map(Octets::number).toList(),
        publicKey.fingerprint());
  }

  @Override
  public Signer begin(IssuanceTerms terms) {
    return new IdemixIssuer(terms, begin(terms.values()), ledger());
  }

  @Override
  public Optional<Handles> handles() {
    return ledger().map(Handles.class::cast);
  }

  private Optional<Ledger> ledger() {
    return publicKey.accumulator().map(accumulator -> new Ledger(accumulator, this));
  }

  /** Returns the root of a square modulo n, for an odd prime exponent. */
  public BigInteger root(BigInteger square, BigInteger prime) {
    Factors factors = secret.key();
    BigInteger root =
        factors.power(square, BigIntegers.modOddInverse(factors.order, prime), new SecureRandom());
    // A root that is wrong modulo just one of the primes would give the other away.
    if (!root.modPow(prime, factors.n).equals(square)) {
      throw new RefusedException("A root failed its own check. The private key may be damaged");
    }
    return root;
  }

  /** Returns the private key in IRMA's XML. */
  public String xml() {
    return secret.xml();
  }

  @Override
  public IdemixVerifyingKey verifyingKey() {
    return publicKey;
  }

  @Override
  public Map<String, String> files() {
    Map<String, String> files = new HashMap<>(Map.of(KEY_FILE, xml()));
    ledger().ifPresent(ledger -> files.putAll(ledger.files()));
    return files;
  }

  @Override
  public SigningKey derive(VerifyingKey derived) {
    throw new IllegalStateException("An Idemix key serves one type");
  }
}
