package org.veilcard.card.spi;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.IssuerLink;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;

/**
 * All that differs between schemes on the way to a card and back. A driver is registered as a
 * service of this interface, and keeps no state.
 */
public interface CardDriver {
  /** Returns the driver of a scheme. */
  static CardDriver of(Scheme scheme) {
    return Drivers.of(scheme);
  }

  /** Returns the schemes that this driver serves. */
  Set<Scheme> schemes();

  /** Gives the card the key and the values of an issuance that it has just been asked to begin. */
  default void load(IssuanceCommands card, IssuanceCommands.Opening opening, IssuanceTerms terms)
      throws IOException {
    card.load(opening, terms.values(), terms.carried());
  }

  /**
   * Runs the steps of an issuance whose key and values the card has taken: turns the card's replies
   * into messages for the issuer, and the issuer's answers into commands.
   *
   * @param count how many tokens to fetch; 1 for a scheme without tokens
   * @param stored to be called each time that the card has stored one
   */
  void receive(
      IssuanceCommands card, IssuanceTerms terms, IssuerLink issuer, int count, Runnable stored)
      throws IOException;

  /** Has the card answer a plain request. */
  default Answer show(CardSession session, Request request, byte[] nonce) throws IOException {
    return ShowCommands.readAnswer(
        request, nonce, session.read(ShowCommands.showCommand(request, nonce), "proof"));
  }

  /** Reads a credential's values by name, in a scheme that keeps them in a signed document. */
  default Optional<Map<String, Object>> documentValues(CardSession session, byte[] typeId)
      throws IOException {
    return Optional.empty();
  }

  /** The challenge data of SHOW. */
  byte[] challengeData(byte[] context, byte[] nonce);

  /** Reads a reply to SHOW, up to its last value, and takes any offsets off its responses. */
  Answer readAnswer(Request request, byte[] nonce, FieldReader reply)
      throws MalformedReplyException;

  /**
   * Has the card answer a request that is not plain. The card has announced the scheme, and each
   * kind of proof that the request needs.
   */
  default Answer prove(CardSession session, Scheme scheme, Request request, byte[] nonce)
      throws IOException {
    throw new BadInputException(
        scheme + " proves one credential with a disclosure set, and no more");
  }

  /** Returns the commands for the witness of a revocable credential. */
  default WitnessKeeper witness(CardSession session, PublicIssuer issuer) {
    throw new BadInputException("The type '" + issuer.type().name() + "' is not revocable");
  }
}
