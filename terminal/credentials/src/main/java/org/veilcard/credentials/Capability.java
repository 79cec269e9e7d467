package org.veilcard.credentials;

/** Something that a {@link Scheme} can do beyond issuing a credential and disclosing its values. */
public enum Capability {
  /** Each showing spends a token, so that credentials are issued in batches. */
  TOKENS("tokens"),
  /** A card can do the slow part of a showing before it is challenged. */
  PREPARATION("prepared showings"),
  SEVERAL_CREDENTIALS("proofs of several credentials"),
  CONDITIONS("conditions on hidden attributes"),
  INSPECTION("inspection"),
  COMMITMENTS("commitments"),
  /** Pseudonyms that derive from the card's master secret, and so need no credential. */
  CARD_PSEUDONYMS("pseudonyms of the card"),
  /** Tokens can be bound to a key of the card, from which their pseudonyms derive. */
  DEVICE_KEY("Device key"),
  /** A type carries public bytes that are signed, and that every showing reveals. */
  TOKEN_INFORMATION("token information"),
  /** A type can do without a secret and hidden attributes, for a quicker proof. */
  PASSES("passes"),
  /** Values are claims in a signed JSON document, so they can be many, and can nest. */
  DOCUMENTS("nested attributes"),
  REVOCATION("revocation"),
  /** An issuance can require a showing first, and carry hidden attributes over from it. */
  ISSUANCE_ON_A_SHOWING("issuance on a showing");

  private final String words;

  Capability(String words) {
    this.words = words;
  }

  /** Returns the words by which a refusal names this. */
  @Override
  public String toString() {
    return words;
  }
}
