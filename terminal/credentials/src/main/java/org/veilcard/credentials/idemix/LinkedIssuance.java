package org.veilcard.credentials.idemix;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import org.veilcard.credentials.Findings;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.spi.Octets;

/** The issuer's side of an issuance that builds on a showing. It signs at most once. */
public final class LinkedIssuance {
  private static final byte[] DOMAIN = "veilcard issuance 1".getBytes(UTF_8);

  private final IssuanceTerms terms;
  private final CredentialSigner signer;

  /** The signature, and what the showing has proved. */
  public record Signed(IssuerSignature signature, Findings findings) {}

  /** The signer has zero for each carried attribute, which leaves it out of Q. */
  public LinkedIssuance(IssuanceTerms terms, CredentialSigner signer) {
    this.terms = terms;
    this.signer = signer;
  }

  /** Returns the context of COMMIT 0, which binds the request, the new type and what is carried. */
  public static byte[] context(IssuanceTerms terms) {
    ByteArrayOutputStream carried = new ByteArrayOutputStream();
    terms
        .carried()
        .forEach(
            (index, source) -> {
              carried.write(index);
              carried.writeBytes(source.bytes());
            });
    byte[] typeId = terms.issuer().definition().typeId();
    return Octets.sha256(DOMAIN, terms.basis().context(), typeId, carried.toByteArray());
  }

  /** Replays the showing, and then the commitment. */
  public Replay replay(CompoundProof proof, Commitment commitment) {
    if (proof.scheme() != terms.issuer().scheme()) {
      throw new RefusedException("The proof is for " + proof.scheme() + ", unlike the issuer");
    }
    Replay replay = new Replay(terms.basis(), proof, context(terms), signer.nonce());
    replay.issuance(PublicKey.of(terms.issuer()), signer.context(), commitment, terms.carried());
    return replay;
  }

  /** Checks the proof and signs its commitment, or throws {@link RefusedException}. */
  public Signed sign(CompoundProof proof, Commitment commitment) {
    Replay replay = replay(proof, commitment);
    IssuerSignature signature =
        signer.sign(
            commitment,
            () -> {
              replay.verify();
              proof.requireUnrevoked(terms.basis());
            });
    return new Signed(signature, replay.verify());
  }
}
