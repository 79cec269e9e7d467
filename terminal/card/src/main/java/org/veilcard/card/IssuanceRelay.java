package org.veilcard.card;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.veilcard.card.spi.CardDriver;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.IssuerLink;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;

/** The holder's side of an issuance: it stands between the card and the issuer's messages. */
final class IssuanceRelay {
  private final SelectedCard session;
  private final PublicIssuer issuer;
  private final CardDriver driver;

  /**
   * Refuses what can be foreseen, so that an issuer need not spend a handle or a signature on it.
   */
  IssuanceRelay(SelectedCard session, PublicIssuer issuer, Optional<Request> shownFirst)
      throws IOException {
    this.session = session;
    this.issuer = issuer;
    driver = CardDriver.of(issuer.scheme());
    CardInfo card = session.info();
    Requirements.require(card, issuer.scheme());
    Requirements.require(card, CardInfo.ProofKind.DEVICE, issuer.type().isDeviceProtected());
    if (issuer.type().isPass() && card.state() == CardInfo.State.OPEN) {
      throw Refusals.unsupported(
          "Whoever overhears the issuance of a pass can show it, so only a desk's channel carries it.",
          "Use an operator's card, or a type that is not a pass.");
    }
    shownFirst.ifPresent(request -> Requirements.choose(card, request.clauses()));
    Requirements.require(card, CardInfo.ProofKind.COMPOUND, shownFirst.isPresent());
    refuseSecondTypeUnderKey();
    if (issuer.type().isRevocable()) {
      Requirements.witness(session, issuer).requireAccess();
    }
  }

  /** Two issuers that were imported apart from one key first meet on a card. */
  private void refuseSecondTypeUnderKey() throws IOException {
    Set<String> rivals = issuer.isDemo() ? Set.of() : issuer.verifyingKey().rivalFingerprints();
    if (rivals.isEmpty()) {
      return;
    }
    for (StoredCredential held : new Inventory(session).credentials()) {
      if (rivals.contains(held.keyFingerprint()) && !held.typeId().equals(issuer.typeId())) {
        throw new RefusedException(
            "The card holds the type %s under this issuer's key, and one credential could pass for the other. Generate a key for each type"
                .formatted(Choices.quote(held.name())));
      }
    }
  }

  /** Runs all of it, and returns how many tokens or credentials the card has newly stored. */
  int run(IssuanceTerms terms, IssuerLink link, Consumer<CardProgress> listener)
      throws IOException {
    IssuanceCommands card = new IssuanceCommands(session, issuer);
    IssuanceCommands.Opening opening = card.begin(terms.batch());
    int missing = issuer.scheme().has(Capability.TOKENS) ? terms.tokens() - opening.delivered() : 1;
    if (missing <= 0) {
      return 0;
    }
    driver.load(card, opening, terms);
    driver.receive(card, terms, link, missing, new Pace(missing, listener)::step);
    return missing;
  }
}
