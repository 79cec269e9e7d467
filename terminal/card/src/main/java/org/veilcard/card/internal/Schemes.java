package org.veilcard.card.internal;

import java.util.Comparator;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardInfo.ProofKind;
import org.veilcard.card.internal.idemix.IdemixCardScheme;
import org.veilcard.card.internal.uprove.UProveCardScheme;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.internal.request.Clauses;
import org.veilcard.credentials.internal.request.Condition;
import org.veilcard.credentials.internal.request.Part;

/** The one place that names the schemes. */
public final class Schemes {
  private Schemes() {}

  /** The wire format of a scheme. */
  public static CardScheme of(Scheme scheme) {
    return switch (scheme) {
      case IDEMIX_1024, IDEMIX_2048 -> new IdemixCardScheme(scheme);
      case UPROVE_P256, UPROVE_2048 -> new UProveCardScheme();
    };
  }

  /** Refuses a scheme that the card lacks, and names the nearest one that it has. */
  static void require(CardInfo card, Scheme wanted) {
    if (card.state() == CardInfo.State.BLANK || card.schemes().contains(wanted)) {
      return;
    }
    String nextStep =
        card.schemes().stream()
            .min(
                Comparator.comparing(Scheme::isWeak)
                    .thenComparing(other -> other.usesTokens() != wanted.usesTokens()))
            .map(other -> "Use " + other + " instead.")
            .orElse("It supports no scheme at all; use another card.");
    throw Refusals.unsupported("This card cannot run " + wanted + ".", nextStep);
  }

  /** Returns the scheme in which the card will answer, or refuses what it lacks by name. */
  static Scheme choose(CardInfo card, Clauses asked) {
    Scheme scheme =
        asked
            .scheme()
            .orElse(
                card.schemes().contains(Scheme.IDEMIX_2048)
                    ? Scheme.IDEMIX_2048
                    : Scheme.IDEMIX_1024);
    require(card, scheme);
    if (scheme.usesTokens()) {
      require(card, ProofKind.DEVICE, !asked.isPlain());
      return scheme;
    }
    require(card, ProofKind.PSEUDONYMS, asked.scope().isPresent());
    require(
        card,
        ProofKind.INEQUALITIES,
        asked.conditions().stream().anyMatch(Condition.Bound.class::isInstance));
    require(card, ProofKind.REVOCATION, asked.parts().stream().anyMatch(Part::unrevoked));
    require(card, ProofKind.INSPECTION, !asked.inspections().isEmpty());
    require(card, ProofKind.COMPOUND, !asked.isPlain());
    return scheme;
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
        "This card was built without " + name + ".", "Do without, or use another card.");
  }
}
