package org.veilcard.credentials.sdjwt;

import java.util.List;
import java.util.Map;
import org.veilcard.credentials.AttributeValues;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Signer;
import org.veilcard.credentials.SigningKey;
import org.veilcard.credentials.VerifyingKey;

/** The key that signs one type's SD-JWTs. */
public final class SdJwtSigningKey implements SigningKey {
  static final String FILE = "private-key.json";

  /** So that the digests do not show exactly how many claims a credential has. */
  private static final int DECOYS = 2;

  private final Es256Key key;
  private final CredentialType type;
  private final SdJwtVerifyingKey verifyingKey;

  SdJwtSigningKey(Es256Key key, CredentialType type) {
    this.key = key;
    this.type = type;
    verifyingKey = new SdJwtVerifyingKey(key.publicHalf(), type);
  }

  /** Returns the key of an issuer whose scheme is {@code sd-jwt}. */
  public static SdJwtSigningKey of(Issuer issuer) {
    return (SdJwtSigningKey) issuer.signingKey();
  }

  /**
   * Signs one credential for each holder's key, each with salts of its own. None has a time, which
   * would let verifiers tell a batch from all others.
   *
   * @param issuerId the claim {@code iss}
   */
  public List<SdJwtToken> sign(IssuanceTerms terms, String issuerId, List<Es256Key> holders) {
    Map<List<Object>, Object> claims =
        verifyingKey.byPath(
            attribute ->
                ClaimPaths.toClaim(
                    AttributeValues.decode(
                        Scheme.SD_JWT,
                        attribute.kind(),
                        terms.values().get(type.attributes().indexOf(attribute)))));
    Map<String, String> plain = Map.of("iss", issuerId, "vct", verifyingKey.vct());
    return holders.stream()
        .map(holder -> SdJwtDraft.nested(plain, claims, DECOYS).sign(key, holder))
        .toList();
  }

  @Override
  public SdJwtVerifyingKey verifyingKey() {
    return verifyingKey;
  }

  @Override
  public Map<String, String> files() {
    return Map.of(FILE, Json.pretty(Json.parse(key.toJwk())));
  }

  @Override
  public SigningKey derive(VerifyingKey derived) {
    throw new IllegalStateException("An SD-JWT key serves one type");
  }

  @Override
  public Signer begin(IssuanceTerms terms) {
    return new SdJwtIssuer(this, terms);
  }
}
