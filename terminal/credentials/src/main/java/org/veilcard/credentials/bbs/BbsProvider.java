package org.veilcard.credentials.bbs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.SecureRandom;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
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
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.SchemeProvider;
import org.veilcard.credentials.SigningKey;
import org.veilcard.credentials.VerifyingKey;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.spi.Octets;

/** BBS, whose proofs any verifier of the CFRG draft accepts, and its passes. */
public final class BbsProvider implements SchemeProvider {
  private static final int MOST_ATTRIBUTES = 15;

  /** There is one set of parameters, so the scheme says nothing new. */
  public BbsProvider(Scheme unused) {}

  @Override
  public Set<Capability> capabilities() {
    return EnumSet.of(Capability.PREPARATION, Capability.PASSES);
  }

  @Override
  public int mostAttributes() {
    return MOST_ATTRIBUTES;
  }

  @Override
  public void checkRequest(Clauses asked) {
    CredentialClause part = asked.only();
    if (part.issuer().type().isPass() && part.disclosed().size() != part.fields().size()) {
      throw new BadInputException(
          "'%s' is a pass, which cannot hide an attribute. Disclose all of them"
              .formatted(part.name()));
    }
  }

  @Override
  public Findings verify(Clauses asked, Proof proof) {
    CredentialClause part = asked.only();
    Map<AttributeRef, byte[]> values = proof.claimedValues(part);
    BbsVerifyingKey.of(part.issuer())
        .verify(proof.onlyEntry(), Octets.join(proof.context(), proof.nonce()));
    return Findings.of(values);
  }

  @Override
  public SigningKey generate(CredentialType type, Progress progress) {
    Bls12381.requireNativeLibrary();
    return BbsSigningKey.of(BbsSecretKey.generate(new SecureRandom()), type);
  }

  @Override
  public SigningKey demo(CredentialType type) {
    Bls12381.requireNativeLibrary();
    byte[] material = Octets.sha256("Veilcard demo key".getBytes(UTF_8));
    return BbsSigningKey.of(BbsSecretKey.derive(material, new byte[0]), type);
  }

  @Override
  public VerifyingKey readPublicKey(CredentialType type, IssuerFiles files) {
    Bls12381.requireNativeLibrary();
    return BbsVerifyingKey.read(type, files);
  }
}
