package org.veilcard.card;

import java.util.List;

/**
 * What a card remembers for its holder's audit, over its whole life. Nobody can lower or erase it.
 *
 * @param guesses how often a terminal has offered a holder code, or as a desk a secret of the card
 * @param deskVisits how many of those guesses were a desk's, and right
 * @param holderVisits how many were the right holder code, the present session's included
 * @param masterSecretKeys the fingerprints of the Idemix keys under which the master secret has
 *     been used, also in issuances that were never finished
 * @param unlistedKeys whether there were more such keys than the card can list
 */
public record CardTraces(
    int guesses,
    int deskVisits,
    int holderVisits,
    List<String> masterSecretKeys,
    boolean unlistedKeys) {
  private static final int FULL = 0xFFFF;

  /** The guesses that were wrong, or were broken off before the card could tell. */
  public int wrongGuesses() {
    return Math.max(0, guesses - deskVisits - holderVisits);
  }

  /** Whether the card has counted so many guesses that it can count no more. */
  public boolean isFull() {
    return guesses == FULL;
  }
}
