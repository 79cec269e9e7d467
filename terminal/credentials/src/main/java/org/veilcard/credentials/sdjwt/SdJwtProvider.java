package org.veilcard.credentials.sdjwt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.EnumSet;
import java.util.Set;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Clauses;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Findings;
import org.veilcard.credentials.IssuerFiles;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Progress;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.SchemeProvider;
import org.veilcard.credentials.SigningKey;
import org.veilcard.credentials.VerifyingKey;
import org.veilcard.credentials.spi.Octets;

/** SD-JWT VC as a card's scheme: a batch of credentials, each bound to a key of its own. */
public final class SdJwtProvider implements SchemeProvider {
  /** A card chooses among disclosures with a bit for each in 8 bytes. */
  public static final int MOST_CLAIMS = Long.SIZE;

  /** There is one such scheme, so nothing depends on which. */
  public SdJwtProvider(Scheme scheme) {}

  @Override
  public Set<Capability> capabilities() {
    return EnumSet.of(Capability.TOKENS, Capability.DOCUMENTS);
  }

  @Override
  public int mostAttributes() {
    return MOST_CLAIMS;
  }

  @Override
  public SigningKey generate(CredentialType type, Progress progress) {
    return new SdJwtSigningKey(Es256Key.generate(), type);
  }

  @Override
  public SigningKey demo(CredentialType type) {
    return new SdJwtSigningKey(
        Es256Key.ofScalar(Octets.sha256("Veilcard demo key for SD-JWT".getBytes(UTF_8))), type);
  }

  @Override
  public VerifyingKey readPublicKey(CredentialType type, IssuerFiles files) {
    return new SdJwtVerifyingKey(
        files
            .read(SdJwtVerifyingKey.FILE, SdJwtVerifyingKey.MAX_FILE_BYTES, Es256Key::parse)
            .publicHalf(),
        type);
  }

  @Override
  public Findings verify(Clauses asked, Proof proof) {
    proof.claimedValues(asked.only());
    Json.requireFields(proof.onlyEntry(), SdJwtVerifyingKey.PRESENTATION);
    return SdJwtVerifyingKey.of(asked.only().issuer()).verifySaved(asked, proof);
  }
}
