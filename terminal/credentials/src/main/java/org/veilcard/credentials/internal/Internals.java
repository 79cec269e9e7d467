package org.veilcard.credentials.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Objects;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Offer;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.internal.compound.CompoundProof;
import org.veilcard.credentials.internal.request.Clauses;
import org.veilcard.credentials.internal.request.Part;
import org.veilcard.credentials.internal.request.Terms;
import org.veilcard.credentials.internal.revocation.History;
import org.veilcard.credentials.internal.revocation.Ledger;

/** Lets Veilcard's other modules see inside the public classes, without widening their API. */
public final class Internals {
  /** Implemented beside the public classes. */
  public interface Bridge {
    Definition definition(PublicIssuer issuer);

    VerifyingKey verifyingKey(PublicIssuer issuer);

    SigningKey signingKey(Issuer issuer);

    Clauses clauses(Request request);

    Part onlyPart(Request request);

    Request claimedRequest(PublicIssuer issuer, Proof proof);

    Proof proof(Request request, byte[] nonce, JsonNode part);

    Proof proof(Request request, byte[] nonce, CompoundProof numbers);

    Disclosure disclosure(Request request, Findings findings);

    History history(PublicIssuer issuer);

    Ledger ledger(Issuer issuer);

    void requireComplete(Offer offer);

    Terms settle(Offer offer);
  }

  // Every argument below holds a PublicIssuer or a Request, whose class initialiser has set this.
  private static volatile @Nullable Bridge bridge;

  private Internals() {}

  public static void install(Bridge implementation) {
    bridge = implementation;
  }

  public static Definition definition(PublicIssuer issuer) {
    return bridge().definition(issuer);
  }

  public static VerifyingKey verifyingKey(PublicIssuer issuer) {
    return bridge().verifyingKey(issuer);
  }

  public static SigningKey signingKey(Issuer issuer) {
    return bridge().signingKey(issuer);
  }

  /** Returns the indices that a request for one credential discloses, counted from 1. */
  public static SortedSet<Integer> disclosed(Request request) {
    return bridge().onlyPart(request).disclosed();
  }

  public static Clauses clauses(Request request) {
    return bridge().clauses(request);
  }

  /** Returns the request that an unverified proof of one credential says it answers. */
  public static Request claimedRequest(PublicIssuer issuer, Proof proof) {
    return bridge().claimedRequest(issuer, proof);
  }

  /** Wraps a scheme's own JSON as the answer to a request. */
  public static Proof proof(Request request, byte[] nonce, JsonNode part) {
    return bridge().proof(request, nonce, part);
  }

  /** Wraps a prover's numbers, which must be in range, as the answer to a request. */
  public static Proof proof(Request request, byte[] nonce, CompoundProof numbers) {
    return bridge().proof(request, nonce, numbers);
  }

  public static Disclosure disclosure(Request request, Findings findings) {
    return bridge().disclosure(request, findings);
  }

  /** Returns a revocable type's revocations as they are now. */
  public static History history(PublicIssuer issuer) {
    return bridge().history(issuer);
  }

  public static Ledger ledger(Issuer issuer) {
    return bridge().ledger(issuer);
  }

  /** Checks that an offer has a value or a source for each attribute. */
  public static void requireComplete(Offer offer) {
    bridge().requireComplete(offer);
  }

  /** Settles an offer. A revocable credential's handle is on disk when this returns. */
  public static Terms settle(Offer offer) {
    return bridge().settle(offer);
  }

  private static Bridge bridge() {
    return Objects.requireNonNull(bridge);
  }
}
