package org.veilcard.credentials.bbs;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Signer;

/** Answers the messages of one BBS issuance. */
final class BbsIssuer implements Signer {
  private static final SecureRandom RANDOM = new SecureRandom();

  private final BbsSecretKey key;
  private final BbsDomain domain;
  private final List<BigInteger> attributes;
  private final boolean pass;
  private final byte[] nonce = new byte[BbsMessages.NONCE_BYTES];
  private final Deque<String> steps = new ArrayDeque<>(List.of(BbsMessages.SIGN));

  BbsIssuer(BbsSecretKey key, BbsDomain domain, IssuanceTerms terms) {
    this.key = key;
    this.domain = domain;
    attributes = BbsSuite.messageScalars(terms.values());
    pass = terms.issuer().type().isPass();
    if (!pass) {
      RANDOM.nextBytes(nonce);
      steps.addFirst(BbsMessages.BEGIN);
    }
  }

  @Override
  public Optional<String> nextStep() {
    return Optional.ofNullable(steps.peek());
  }

  @Override
  public JsonNode answer(JsonNode body) {
    if (steps.remove().equals(BbsMessages.BEGIN)) {
      return BbsMessages.ofNonce(nonce);
    }
    BbsSignature signature = pass ? BbsSignature.sign(key, domain, attributes) : signBlind(body);
    return new BbsMessages.Delivery(signature, SameKeyProof.of(key, domain, signature, RANDOM))
        .toJson();
  }

  private BbsSignature signBlind(JsonNode body) {
    SecretCommitment commitment =
        RefusedException.ifMalformed("commitment", () -> BbsMessages.commitment(body));
    if (!commitment.isValid(domain, nonce)) {
      throw new RefusedException("The card did not prove that it knows the secret it commits to");
    }
    return BbsSignature.signBlind(key, domain, commitment, attributes);
  }
}
