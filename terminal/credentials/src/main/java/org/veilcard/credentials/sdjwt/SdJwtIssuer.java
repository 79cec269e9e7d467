package org.veilcard.credentials.sdjwt;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Signer;

/** Answers the messages that issue one batch of SD-JWTs: "Issuance" in docs/formats.md. */
public final class SdJwtIssuer implements Signer {
  /** The issuer answers with the {@code audience} and {@code nonce} of the key proofs. */
  public static final String BEGIN = "begin";

  /** The holder sends a key's {@code proof}, and the issuer answers with its {@code credential}. */
  public static final String SIGN = "sign";

  private final SdJwtSigningKey key;
  private final IssuanceTerms terms;
  private final String nonce = UUID.randomUUID().toString();
  private final String issuerId;
  private boolean begun;
  private int signed;

  SdJwtIssuer(SdJwtSigningKey key, IssuanceTerms terms) {
    this.key = key;
    this.terms = terms;
    issuerId = key.verifyingKey().key().thumbprintUri();
  }

  @Override
  public Optional<String> nextStep() {
    return signed < terms.tokens() ? Optional.of(begun ? SIGN : BEGIN) : Optional.empty();
  }

  @Override
  public JsonNode answer(JsonNode body) {
    if (!begun) {
      begun = true;
      return Json.object().put("audience", issuerId).put("nonce", nonce);
    }
    KeyProofJwt proof = KeyProofJwt.verify(body.path("proof").asText(), issuerId);
    SdJwtChecker.require(proof.nonce().equals(nonce), "A key proof answers another nonce");
    signed++;
    return Json.object()
        .put("credential", key.sign(terms, issuerId, List.of(proof.key())).get(0).toString());
  }
}
