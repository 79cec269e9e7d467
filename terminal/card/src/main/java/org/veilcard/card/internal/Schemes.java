package org.veilcard.card.internal;

import java.util.Comparator;
import org.veilcard.card.CardInfo;
import org.veilcard.card.internal.idemix.IdemixCardScheme;
import org.veilcard.card.internal.uprove.UProveCardScheme;
import org.veilcard.credentials.Scheme;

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
}
