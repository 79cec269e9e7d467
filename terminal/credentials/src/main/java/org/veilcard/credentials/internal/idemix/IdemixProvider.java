package org.veilcard.credentials.internal.idemix;

import static java.math.BigInteger.TWO;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.bouncycastle.util.BigIntegers;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Progress;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.internal.SchemeProvider;
import org.veilcard.credentials.internal.SigningKey;
import org.veilcard.credentials.internal.TextFiles;
import org.veilcard.credentials.internal.VerifyingKey;
import org.veilcard.credentials.internal.idemix.IrmaXml.Parsed;

/** Idemix with gabi's equations, parameters and formats. */
public final class IdemixProvider implements SchemeProvider {
  /** One for the master secret, and one for each attribute of the largest type. */
  private static final int BASES = 11;

  /** IRMA's format needs an expiry date. Veilcard does not act on it. */
  private static final Duration KEY_LIFE = Duration.ofDays(3653);

  private record DemoKey(Parsed<PublicKey> publicKey, KeyProof proof, Parsed<Factors> secret) {}

  private static final Map<Scheme, DemoKey> DEMO_KEYS = new ConcurrentHashMap<>();

  private final Scheme scheme;

  public IdemixProvider(Scheme scheme) {
    this.scheme = scheme;
  }

  @Override
  public void checkType(CredentialType type) {
    if (type.tokenInformation().length > 0) {
      throw new BadInputException("Idemix has no token information. Use an attribute, or U-Prove");
    }
    if (type.isDeviceProtected()) {
      throw new BadInputException("Only U-Prove has a Device key. Idemix pseudonyms need none");
    }
  }

  @Override
  public SigningKey generate(CredentialType type, Progress progress) {
    Parameters parameters = Parameters.of(scheme);
    SecureRandom random = new SecureRandom();
    Factors factors = SafePrimes.find(parameters.modulusBits() / 2, progress);

    progress.report("Proving the key", 0.9);
    BigInteger s = generatorOfSquares(factors, random);
    List<BigInteger> logs =
        Stream.generate(() -> factors.randomExponent(random)).limit(1 + BASES).toList();
    List<BigInteger> powers = logs.stream().map(log -> factors.power(s, log, random)).toList();
    PublicKey key =
        new PublicKey(parameters, factors.n, powers.get(0), s, powers.subList(1, powers.size()));
    KeyProof proof = KeyProof.prove(key, factors, logs, random);

    Instant expiry = Instant.now().plus(KEY_LIFE);
    progress.report("Done", 1);
    return new IdemixSigningKey(
        new IdemixVerifyingKey(new Parsed<>(key, IrmaXml.write(key, expiry)), proof, type),
        new Parsed<>(factors, IrmaXml.write(factors, expiry)));
  }

  @Override
  public SigningKey demo(CredentialType type) {
    DemoKey demo = DEMO_KEYS.computeIfAbsent(scheme, unused -> loadDemoKey());
    return new IdemixSigningKey(
        new IdemixVerifyingKey(demo.publicKey, demo.proof, type), demo.secret);
  }

  @Override
  public VerifyingKey readPublicKey(CredentialType type, Path folder) {
    Path keyFile = folder.resolve(IdemixVerifyingKey.KEY_FILE);
    Parsed<PublicKey> key = TextFiles.parse(keyFile, IrmaXml.MAX_BYTES, IrmaXml::parsePublic);
    if (IrmaXml.schemeOf(key.key().n()) != scheme) {
      throw new BadInputException(keyFile + " is not a key for " + scheme);
    }
    Path proofFile = folder.resolve(IdemixVerifyingKey.PROOF_FILE);
    KeyProof proof =
        Files.exists(proofFile)
            ? TextFiles.parse(proofFile, IrmaXml.MAX_BYTES, KeyProof::parse)
            : null;
    return new IdemixVerifyingKey(key, proof, type);
  }

  /** The 01 keeps leading zero bytes and the empty text apart, once the value is a number. */
  @Override
  public byte[] textPrefix() {
    return new byte[] {1};
  }

  private static BigInteger generatorOfSquares(Factors factors, SecureRandom random) {
    while (true) {
      BigInteger s = BigIntegers.createRandomInRange(TWO, factors.n, random).modPow(TWO, factors.n);
      if (Factors.generatesSquares(s, factors.p) && Factors.generatesSquares(s, factors.q)) {
        return s;
      }
    }
  }

  private DemoKey loadDemoKey() {
    Parsed<PublicKey> key = IrmaXml.parsePublic(demoFile(IdemixVerifyingKey.KEY_FILE));
    return new DemoKey(
        key,
        KeyProof.parse(demoFile(IdemixVerifyingKey.PROOF_FILE)),
        IrmaXml.parsePrivate(demoFile(IdemixSigningKey.KEY_FILE), key.key().n()));
  }

  private String demoFile(String name) {
    try (InputStream in = IdemixProvider.class.getResourceAsStream("demo-" + scheme + "/" + name)) {
      return TextFiles.decode(Objects.requireNonNull(in, name).readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
