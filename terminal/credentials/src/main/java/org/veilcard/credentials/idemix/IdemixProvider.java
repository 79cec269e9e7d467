package org.veilcard.credentials.idemix;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.veilcard.credentials.AttributeRef;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Clauses;
import org.veilcard.credentials.CredentialClause;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Findings;
import org.veilcard.credentials.IssuerFiles;
import org.veilcard.credentials.Progress;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.SchemeProvider;
import org.veilcard.credentials.SigningKey;
import org.veilcard.credentials.TextFiles;
import org.veilcard.credentials.VerifyingKey;
import org.veilcard.credentials.idemix.IrmaXml.Parsed;
import org.veilcard.credentials.spi.Octets;

/** Idemix with gabi's equations, parameters and formats. */
public final class IdemixProvider implements SchemeProvider {
  /** One for the master secret, and one for each attribute of the largest type. */
  private static final int BASES = 11;

  /** After this, a key issues nothing. What it has issued can still be shown. */
  private static final Duration KEY_LIFE = Duration.ofDays(3653);

  // At 2048 bits, these two and an issuance fill the 32 commands that a card takes for a challenge.
  private static final int MAX_CREDENTIALS = 5;
  private static final int MAX_UNREVOKED = 3;

  private record DemoKey(Parsed<PublicKey> publicKey, KeyProof proof, Parsed<Factors> secret) {}

  private static final Map<Scheme, DemoKey> DEMO_KEYS = new ConcurrentHashMap<>();

  private final Scheme scheme;

  public IdemixProvider(Scheme scheme) {
    this.scheme = scheme;
  }

  @Override
  public Set<Capability> capabilities() {
    return EnumSet.of(
        Capability.PREPARATION,
        Capability.SEVERAL_CREDENTIALS,
        Capability.CONDITIONS,
        Capability.INSPECTION,
        Capability.CARD_PSEUDONYMS,
        Capability.REVOCATION,
        Capability.ISSUANCE_ON_A_SHOWING);
  }

  @Override
  public boolean isWeak() {
    return scheme == Scheme.IDEMIX_1024;
  }

  @Override
  public void checkRequest(Clauses asked) {
    if (asked.parts().size() > MAX_CREDENTIALS) {
      throw new BadInputException("A request has at most " + MAX_CREDENTIALS + " credentials");
    }
    if (asked.parts().stream().filter(CredentialClause::unrevoked).count() > MAX_UNREVOKED) {
      throw new BadInputException(
          "A request has at most " + MAX_UNREVOKED + " unrevoked credentials");
    }
    // Idemix does not sign the type. Demo keys are exempt, as anyone can forge under those.
    Set<BigInteger> moduli = new HashSet<>();
    for (CredentialClause part : asked.parts()) {
      if (!part.issuer().isDemo() && !moduli.add(PublicKey.of(part.issuer()).n())) {
        throw new BadInputException(
            "'%s' has the key of another type in the request, so one credential could answer for both"
                .formatted(part.name()));
      }
    }
  }

  @Override
  public Findings verify(Clauses asked, Proof proof) {
    if (asked.isPlain()) {
      CredentialClause part = asked.only();
      Map<AttributeRef, byte[]> values = proof.claimedValues(part);
      PublicKey.of(part.issuer())
          .verify(
              DisclosureProof.fromJson(proof.onlyEntry()),
              part.fields().size(),
              Octets.number(proof.context()),
              Octets.number(proof.nonce()));
      return Findings.of(values);
    }
    Replay replay = new Replay(asked, CompoundProof.of(proof), proof.context(), proof.nonce());
    Findings findings = replay.verify();
    if (!replay.context().equals(proof.compound().orElseThrow().context())) {
      throw new RefusedException("The proof's context is not the digest of its statements");
    }
    return findings;
  }

  @Override
  public void requireUnrevoked(Clauses asked, Proof proof) {
    if (asked.parts().stream().anyMatch(CredentialClause::unrevoked)) {
      CompoundProof.of(proof).requireUnrevoked(asked);
    }
  }

  @Override
  public BigInteger number(byte[] value) {
    return IdemixParameters.exponent(Octets.number(value));
  }

  /** The key's size decides the scheme, whichever this provider is for. */
  @Override
  public SigningKey importKeys(CredentialType type, Path publicKey, Path privateKey) {
    return IdemixSigningKey.importXml(type, publicKey, privateKey);
  }

  @Override
  public VerifyingKey importPublicKey(CredentialType type, Path publicKey) {
    if (type.isRevocable()) {
      throw new BadInputException(
          "A revocable type needs its revocations. Use the folder that its issuer publishes");
    }
    Parsed<PublicKey> key = TextFiles.parse(publicKey, IrmaXml.MAX_BYTES, IrmaXml::parsePublic);
    return new IdemixVerifyingKey(
        IrmaXml.reservedFor(type, key), null, type, IssuerFiles.of(Map.of()));
  }

  @Override
  public SigningKey generate(CredentialType type, Progress progress) {
    IdemixKeyPair.Generated generated =
        IdemixKeyPair.generate(IdemixParameters.of(scheme), BASES, progress);
    PublicKey key = generated.pair().publicKey();
    Factors factors = generated.pair().factors;
    KeyProof proof = generated.proof();

    Instant expiry = Instant.now().plus(KEY_LIFE);
    progress.report("Done", 1);
    return IdemixSigningKey.of(
        IrmaXml.reservedFor(type, new Parsed<>(key, IrmaXml.write(key, expiry))),
        proof,
        type,
        new Parsed<>(factors, IrmaXml.write(factors, expiry)));
  }

  @Override
  public SigningKey demo(CredentialType type) {
    DemoKey demo = DEMO_KEYS.computeIfAbsent(scheme, unused -> loadDemoKey());
    return IdemixSigningKey.of(demo.publicKey, demo.proof, type, demo.secret);
  }

  @Override
  public VerifyingKey readPublicKey(CredentialType type, IssuerFiles files) {
    Parsed<PublicKey> key =
        files.read(IdemixVerifyingKey.KEY_FILE, IrmaXml.MAX_BYTES, IrmaXml::parsePublic);
    if (IrmaXml.schemeOf(key.key().n()) != scheme) {
      throw new BadInputException("The public key in " + files + " is not a key for " + scheme);
    }
    KeyProof proof =
        files.has(IdemixVerifyingKey.PROOF_FILE)
            ? files.read(IdemixVerifyingKey.PROOF_FILE, IrmaXml.MAX_BYTES, KeyProof::parse)
            : null;
    return new IdemixVerifyingKey(key, proof, type, files);
  }

  /** The 01 keeps leading zero bytes and the empty text apart, once the value is a number. */
  @Override
  public byte[] textPrefix() {
    return new byte[] {1};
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
