package org.veilcard.card;

import java.util.Set;
import org.veilcard.credentials.Scheme;

/**
 * What a card tells any reader; all cards of one build and chip say the same. A blank card knows
 * its schemes, routes and proofs only after {@link Card#selfTest}.
 *
 * @param platform {@code Java Card}, {@code MULTOS}, or the number of a later one
 */
public record CardInfo(
    String platform,
    State state,
    Set<Scheme> schemes,
    Set<Feature> features,
    Set<Route> routes,
    Set<ProofKind> proofs) {
  /** Where a card is in its life. */
  public enum State {
    /** Not yet personalised. */
    BLANK,
    /** Answers any reader. */
    OPEN,
    /** Answers only its operator's gates and desks, and its holder. */
    OPERATOR
  }

  /** What a build may leave out. */
  public enum Feature {
    EXTENDED_LENGTH(0),
    PREPARED_SHOWINGS(1),
    OPERATOR_CARDS(2),
    LOG(3),
    /** After a gate has opened, the card prepares its next tap there. */
    REFILL(4),
    /** Desk and card prove a secret of the card to each other, and personalisation is encrypted. */
    CARD_SECRETS(5),
    /** The card keeps {@link CardTraces}, and its master secret from whoever lacks the user PIN. */
    TRACES(6);

    final int bit;

    Feature(int bit) {
      this.bit = bit;
    }
  }

  /** What a card can prove beyond a plain showing. */
  public enum ProofKind {
    /** Several credentials, equalities, and issuance that builds on a showing. */
    COMPOUND,
    PSEUDONYMS,
    INEQUALITIES,
    REVOCATION,
    INSPECTION,
    /** U-Prove's Device key, with its pseudonyms, and commitments. */
    DEVICE
  }

  /** The ways of computing that the card's self-test chose for its chip. */
  public enum Route {
    TRANSIENT_RSA_KEY,
    POWERS_WITH_PUBLIC_KEY,
    CUBES_WITH_PUBLIC_KEY,
    PRODUCTS_BY_CUBES,
    POWERED_P256_RESPONSES,
    POWERED_2048_RESPONSES,
    SHORT_EXPONENTS,
    SECRET_EXPONENTS_UNPROTECTED,
    // Only the self-test tells these.
    BBS_EXACT_KEY_LENGTH,
    BBS_PADDED_ORDER,
    BBS_REPEATED_CHECK,
    BBS_CUBES_WITH_PRIVATE_KEY,
    BBS_INVERSE_WITH_PUBLIC_KEY
  }
}
