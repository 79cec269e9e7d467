package org.veilcard.server.wallet;

import java.io.IOException;
import java.util.List;
import org.veilcard.card.Card;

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

  /** Asks for the code that came with an offer, by another way than its link. */
  String transactionCode() throws IOException;

  /** Hears that the card has stored one more token or credential. */
  default void stored() {}
}
