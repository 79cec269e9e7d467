package org.veilcard.card;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.veilcard.card.Audit.Finding;
import org.veilcard.card.Audit.Level;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;

/** Judges what a card remembers of those who tried to recognise it. */
final class TraceAuditor {
  private static final int SHOWN_DIGITS = 16;

  private TraceAuditor() {}

  /** A wrong guess is what searching for a card leaves on every other card. */
  static List<Finding> ofVisits(CardTraces traces, int knownWrongGuesses) {
    List<Finding> findings = new ArrayList<>();
    int wrong = traces.wrongGuesses();
    String guesses = "Wrong guesses at this card's holder code or at a desk: " + wrong + ".";
    if (traces.isFull()) {
      findings.add(
          new Finding(
              Level.WARNING,
              "The card's count of guesses is full, so further ones leave no trace. Replace it."));
    } else if (wrong > knownWrongGuesses) {
      findings.add(
          new Finding(
              Level.WARNING,
              guesses
                  + " Unless you can explain them all, such as by a mistyped PIN, someone has tried"
                  + " to recognise the card."));
    } else {
      findings.add(new Finding(Level.OK, guesses));
    }
    findings.add(
        new Finding(
            Level.NOTE,
            ("Desk visits: %d. Uses of the holder code: %d. Each could recognise the card, so check"
                    + " that you were there for all of them.")
                .formatted(traces.deskVisits(), traces.holderVisits())));
    return findings;
  }

  /**
   * One issuance under a malformed key is enough, even if it left no credential.
   *
   * @param judged the keys that already have a finding, as those of credentials
   */
  static List<Finding> ofMasterSecret(
      CardTraces traces, Collection<PublicIssuer> issuers, Set<String> judged) {
    String danger = " Its issuer may have learnt that secret, and can then link Idemix proofs.";
    List<Finding> findings = new ArrayList<>();
    for (String key : traces.masterSecretKeys()) {
      if (judged.contains(key)) {
        continue;
      }
      String used = "The master secret was used under the key " + key.substring(0, SHOWN_DIGITS);
      List<PublicIssuer> owners =
          issuers.stream().filter(issuer -> issuer.keyFingerprint().equals(key)).toList();
      if (owners.isEmpty()) {
        findings.add(new Finding(Level.WARNING, used + ", which is not published." + danger));
      } else if (owners.stream().noneMatch(TraceAuditor::isWellFormed)) {
        findings.add(
            new Finding(Level.WARNING, used + ", which is not proved well formed." + danger));
      }
    }
    if (traces.unlistedKeys()) {
      findings.add(
          new Finding(
              Level.WARNING,
              "The master secret was used under more keys than the card can list, so not all can be"
                  + " checked."));
    }
    return findings;
  }

  private static boolean isWellFormed(PublicIssuer issuer) {
    try {
      return issuer.checkKey();
    } catch (RefusedException malformed) {
      return false;
    }
  }
}
