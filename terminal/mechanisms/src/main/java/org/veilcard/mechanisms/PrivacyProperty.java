package org.veilcard.mechanisms;

import java.util.Locale;
import java.util.Map;

/** What a mechanism may offer beyond unforgeable claims, which all of them have. */
public enum PrivacyProperty {
  /** A verifier learns the disclosed claims, and not even how many others there are. */
  MINIMAL("Minimal"),
  /** A holder can prove a statement about a claim, such as an age, and keep its value. */
  PREDICATES("Predicates"),
  /** Verifiers cannot tell that two presentations come from one holder. */
  UNLINKABLE("Unlinkable by verifiers"),
  /** The issuer cannot tell to which issuance a presentation belongs. */
  UNTRACEABLE("Untraceable by the issuer"),
  /** A holder cannot lend the credential. */
  NOT_TRANSFERABLE("Not transferable");

  /** How far a mechanism has a property. */
  public enum Degree {
    YES,
    PARTLY,
    NO;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final String title;

  PrivacyProperty(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /**
   * Returns a mechanism's row of the table. On a host, each is only partly untransferable: a
   * presentation needs the holder's secret, but a holder can copy that.
   */
  public static Map<PrivacyProperty, Degree> row(
      Degree minimal, Degree predicates, Degree unlinkable, Degree untraceable) {
    return Map.of(
        MINIMAL, minimal,
        PREDICATES, predicates,
        UNLINKABLE, unlinkable,
        UNTRACEABLE, untraceable,
        NOT_TRANSFERABLE, Degree.PARTLY);
  }
}
