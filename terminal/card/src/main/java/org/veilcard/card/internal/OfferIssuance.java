package org.veilcard.card.internal;

import java.io.IOException;
import java.util.Optional;
import org.veilcard.card.CardInfo;
import org.veilcard.card.internal.idemix.CompoundProver;
import org.veilcard.card.internal.idemix.IdemixCardScheme;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Offer;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.compound.LinkedIssuance;
import org.veilcard.credentials.internal.idemix.IdemixSigningKey;
import org.veilcard.credentials.internal.request.Terms;
import org.veilcard.credentials.internal.revocation.Ledger;

/** Issues an {@link Offer}: the showing that it builds on, the credential, and its witness. */
public final class OfferIssuance {
  private final Session session;
  private final Offer offer;
  private final Issuer issuer;

  /** What the card proved first, and the reference of a revocable credential. */
  public record Outcome(Optional<Disclosure> shown, Optional<String> reference) {}

  /** Serves one issuance. */
  public OfferIssuance(Session session, Offer offer) {
    this.session = session;
    this.offer = offer;
    this.issuer = offer.issuer();
  }

  /** Runs all of it. If that is interrupted, it can be run again. */
  public Outcome run() throws IOException {
    requirePossible();
    Terms terms = Internals.settle(offer);
    Issuance issuance = new Issuance(session, issuer.publicHalf());
    issuance.load(issuance.begin(0), terms.values(), terms.carried());

    IdemixCardScheme scheme = new IdemixCardScheme(issuer.scheme());
    Optional<Disclosure> shown = Optional.empty();
    if (offer.request().isEmpty()) {
      scheme.issue(issuance, issuer, terms.values(), 1, () -> {});
    } else {
      LinkedIssuance.Signed signed = showAndSign(terms);
      shown = Optional.of(Internals.disclosure(offer.request().orElseThrow(), signed.findings()));
      scheme.deliver(issuance, signed.signature());
    }
    if (terms.handle().isPresent()) {
      witnesses().set(Internals.ledger(issuer).witness(terms.handle().get()));
    }
    return new Outcome(shown, terms.handle().map(Ledger.Entry::reference));
  }

  /** Refuses what can be foreseen, before the issuer spends a handle on it. */
  private void requirePossible() throws IOException {
    Internals.requireComplete(offer);
    Schemes.require(session.info(), issuer.scheme());
    if (offer.request().isPresent()) {
      Schemes.choose(session.info(), Internals.clauses(offer.request().orElseThrow()));
      Schemes.require(session.info(), CardInfo.ProofKind.COMPOUND, true);
    }
    if (issuer.type().isRevocable()) {
      witnesses().requireAccess();
    }
  }

  private LinkedIssuance.Signed showAndSign(Terms terms) throws IOException {
    var signer = ((IdemixSigningKey) Internals.signingKey(issuer)).begin(terms.values());
    LinkedIssuance linked = new LinkedIssuance(terms, signer);
    CompoundProver.Linked answer =
        new CompoundProver(session, issuer.scheme(), terms.basis())
            .proveForIssuance(linked.context(), signer.nonce(), signer.context());
    return linked.sign(answer.proof(), answer.commitment());
  }

  private Witnesses witnesses() {
    return new Witnesses(session, issuer.publicHalf());
  }
}
