package org.veilcard.card.internal;

import java.io.IOException;
import java.util.List;
import org.veilcard.card.CardFaultException;
import org.veilcard.card.internal.wire.FieldReader;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;

/** All that differs between schemes on the way to a card and back. See {@link Schemes}. */
public interface CardScheme {
  /**
   * Runs the steps of an issuance whose key and values the card has taken.
   *
   * @param tokens how many to deliver; 1 for a scheme without tokens
   * @param stored to be called each time that the card has stored one
   */
  void issue(Issuance issuance, Issuer issuer, List<byte[]> values, int tokens, Runnable stored)
      throws IOException;

  /** The challenge data of SHOW. */
  byte[] challengeData(byte[] context, byte[] nonce);

  /** Reads a reply to SHOW, up to its last value, and takes any offsets off its responses. */
  Answer readAnswer(Request request, byte[] nonce, FieldReader reply) throws CardFaultException;

  /**
   * Has the card answer a request that is not plain; {@code Internals.clauses} has what it asks.
   * The card has announced the scheme, and each kind of proof that the request needs.
   */
  default Answer prove(Session session, Request request, byte[] nonce) throws IOException {
    throw Refusals.unsupported("This scheme has no such proof.", "Ask for less.");
  }
}
