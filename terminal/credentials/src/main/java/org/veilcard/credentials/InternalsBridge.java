package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.internal.Definition;
import org.veilcard.credentials.internal.Findings;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.SigningKey;
import org.veilcard.credentials.internal.VerifyingKey;
import org.veilcard.credentials.internal.compound.CompoundProof;
import org.veilcard.credentials.internal.compound.Replay;
import org.veilcard.credentials.internal.request.Clauses;
import org.veilcard.credentials.internal.request.Part;
import org.veilcard.credentials.internal.request.Terms;
import org.veilcard.credentials.internal.revocation.History;
import org.veilcard.credentials.internal.revocation.Ledger;

/** Gives {@link Internals} the package-private members of the public classes. */
final class InternalsBridge implements Internals.Bridge {
  @Override
  public Definition definition(PublicIssuer issuer) {
    return issuer.definition();
  }

  @Override
  public VerifyingKey verifyingKey(PublicIssuer issuer) {
    return issuer.key();
  }

  @Override
  public SigningKey signingKey(Issuer issuer) {
    return issuer.key();
  }

  @Override
  public Clauses clauses(Request request) {
    return request.clauses();
  }

  @Override
  public Part onlyPart(Request request) {
    return request.onlyPart();
  }

  @Override
  public Request claimedRequest(PublicIssuer issuer, Proof proof) {
    return Verifier.claimedRequest(issuer, proof);
  }

  @Override
  public Proof proof(Request request, byte[] nonce, JsonNode part) {
    return new Proof(
        request.issuer().scheme(),
        request.context(),
        nonce.clone(),
        List.of(part),
        null,
        claims(request));
  }

  @Override
  public Proof proof(Request request, byte[] nonce, CompoundProof numbers) {
    BigInteger context = new Replay(request.clauses(), numbers, request.context(), nonce).context();
    Proof.Compound compound = new Proof.Compound(context, numbers.restJson());
    return new Proof(
        numbers.scheme(),
        request.context(),
        nonce.clone(),
        numbers.proofsJson(),
        compound,
        claims(request));
  }

  @Override
  public Disclosure disclosure(Request request, Findings findings) {
    return Verifier.wellFormed(() -> new Disclosure(request, findings));
  }

  @Override
  public History history(PublicIssuer issuer) {
    return issuer.accumulator().history();
  }

  @Override
  public Ledger ledger(Issuer issuer) {
    return issuer.ledger();
  }

  @Override
  public void requireComplete(Offer offer) {
    offer.requireComplete();
  }

  @Override
  public Terms settle(Offer offer) {
    return offer.settle();
  }

  private static @Nullable JsonNode claims(Request request) {
    return Claims.of(request.clauses()).orElse(null);
  }
}
