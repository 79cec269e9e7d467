package org.veilcard.credentials.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Objects;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.internal.request.Clauses;
import org.veilcard.credentials.internal.request.Part;

/** Lets Veilcard's other modules see inside the public classes, without widening their API. */
public final class Internals {
  /** Implemented beside the public classes. */
  public interface Bridge {
    Definition definition(PublicIssuer issuer);

    VerifyingKey verifyingKey(PublicIssuer issuer);

    SigningKey signingKey(Issuer issuer);

    Clauses clauses(Request request);

    Part onlyPart(Request request);

    Proof proof(Request request, byte[] nonce, JsonNode part);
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

  /** Wraps a scheme's own JSON as the answer to a request. */
  public static Proof proof(Request request, byte[] nonce, JsonNode part) {
    return bridge().proof(request, nonce, part);
  }

  private static Bridge bridge() {
    return Objects.requireNonNull(bridge);
  }
}
