package org.veilcard.server.wallet;

import java.io.IOException;
import java.util.List;
import org.veilcard.card.Card;
import org.veilcard.credentials.RefusedException;

/** The person whose card it is, as a wallet meets them. */
public interface WalletUser {
  /** Returns the card, with the user PIN given. Called once, after the link has proved usable. */
  Card card() throws IOException;

  /**
   * Returns whether they agree. Nothing has left the card before this is asked.
   *
   * @param question who wants what, which may hold text of the other party
   * @param details what the other party would learn or give, a line each
   */
  boolean agrees(String question, List<String> details) throws IOException;

  /**
   * Returns the position of the option that they pick. By default nothing is picked, since a guess
   * could show the wrong credential.
   */
  default int chooses(String question, List<String> options) throws IOException {
    throw new RefusedException(question + " Nothing was shown, as nobody is there to choose.");
  }

  /** Asks for the code that came with an offer, by another way than its link. */
  String transactionCode() throws IOException;

  /** Hears that the card has stored one more token or credential. */
  default void stored() {}
}
