package org.veilcard.card;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.veilcard.card.spi.CardDriver;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.IssuerLink;
import org.veilcard.credentials.PublicIssuer;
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
    shownFirst.ifPresent(request -> Requirements.choose(card, request.clauses()));
    Requirements.require(card, CardInfo.ProofKind.COMPOUND, shownFirst.isPresent());
    if (issuer.type().isRevocable()) {
      Requirements.witness(session, issuer).requireAccess();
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
    card.load(opening, terms.values(), terms.carried());
    driver.receive(card, terms, link, missing, new Pace(missing, listener)::step);
    return missing;
  }
}
