package org.veilcard.card;

import java.util.Arrays;
import java.util.Comparator;
import org.veilcard.card.CardInfo.ProofKind;
import org.veilcard.card.spi.CardDriver;
import org.veilcard.card.spi.WitnessKeeper;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Clauses;
import org.veilcard.credentials.ConditionClause;
import org.veilcard.credentials.CredentialClause;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Scheme;

/** Refuses, by name, what a card has not announced, before anything is sent to it. */
final class Requirements {
  private Requirements() {}

  /** Refuses a scheme that the card lacks, and names the nearest one that it has. */
  static void require(CardInfo card, Scheme wanted) {
    if (card.state() == CardInfo.State.BLANK || card.schemes().contains(wanted)) {
      return;
    }
    String nextStep =
        card.schemes().stream()
            .min(
                // A scheme whose issuer recognises its showings is the last resort.
                Comparator.comparing((Scheme other) -> other.has(Capability.DOCUMENTS))
                    .thenComparing(Scheme::isWeak)
                    .thenComparing(
                        other -> other.has(Capability.TOKENS) != wanted.has(Capability.TOKENS)))
            .map(other -> "Use " + other + " instead.")
            .orElse("It supports no scheme at all; use another card.");
    throw Refusals.unsupported(
        "This card cannot run %s: its %s build or chip lacks it."
            .formatted(wanted, card.platform()),
        nextStep);
  }

  /** Returns the scheme in which the card will answer, or refuses what it lacks by name. */
  static Scheme choose(CardInfo card, Clauses asked) {
    Scheme scheme = asked.scheme().orElseGet(() -> forPseudonym(card));
    require(card, scheme);
    if (!asked.committed().isEmpty()
        || (asked.scope().isPresent() && !scheme.has(Capability.CARD_PSEUDONYMS))) {
      require(card, ProofKind.DEVICE, true);
      return scheme;
    }
    require(card, ProofKind.PSEUDONYMS, asked.scope().isPresent());
    require(
        card,
        ProofKind.INEQUALITIES,
        asked.conditions().stream().anyMatch(ConditionClause.Bound.class::isInstance));
    require(
        card, ProofKind.REVOCATION, asked.parts().stream().anyMatch(CredentialClause::unrevoked));
    require(card, ProofKind.INSPECTION, !asked.inspections().isEmpty());
    require(card, ProofKind.COMPOUND, !asked.isPlain());
    return scheme;
  }

  /** A pseudonym alone names no scheme, so the card's strongest that has them makes it. */
  private static Scheme forPseudonym(CardInfo card) {
    return Arrays.stream(Scheme.values())
        .filter(scheme -> scheme.has(Capability.CARD_PSEUDONYMS))
        .min(
            Comparator.comparing((Scheme scheme) -> !card.schemes().contains(scheme))
                .thenComparing(Scheme::isWeak))
        .orElseThrow();
  }

  /** Returns the commands for a credential's witness, or refuses a card that has no revocation. */
  static WitnessKeeper witness(SelectedCard session, PublicIssuer issuer) {
    require(session.info(), ProofKind.REVOCATION, true);
    return CardDriver.of(issuer.scheme()).witness(session, issuer);
  }

  /** Refuses a kind of proof that is needed, if the card lacks it. */
  static void require(CardInfo card, ProofKind kind, boolean needed) {
    if (!needed || card.state() == CardInfo.State.BLANK || card.proofs().contains(kind)) {
      return;
    }
    String name =
        switch (kind) {
          case COMPOUND -> "compound proofs";
          case PSEUDONYMS -> "pseudonyms";
          case INEQUALITIES -> "inequalities";
          case REVOCATION -> "revocation";
          case INSPECTION -> "inspection";
          case DEVICE -> "U-Prove's Device key and commitments";
        };
    throw Refusals.unsupported(
        "This card was built without " + name + ".",
        "Do without, or use a card with the profile full.");
  }
}
