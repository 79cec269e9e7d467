package org.veilcard.ticketing.office;

import java.util.Optional;

/**
 * The card that a rider has, or is being given.
 *
 * @param number counts the rider's cards from 1
 * @param attempt counts the blanks that were tried for this card
 * @param active false until it is known to be personalised
 * @param blockable whether the desk has the hash of its loss code
 * @param deskSecret in hex; empty if the card was made before cards had one
 * @param note the card's desk note in hex, as a desk last saw it
 * @param pass what the desk last put on the card as its pass; empty if that is uncertain
 */
public record Holding(
    String rider,
    int number,
    int attempt,
    boolean active,
    boolean blockable,
    String deskSecret,
    String adminPin,
    String firstPin,
    String firstHolderCode,
    String note,
    String pass) {
  /** The letter is erased when the loss code is registered, and is in no backup. */
  public boolean hasLetter() {
    return !firstHolderCode.isEmpty();
  }

  public Optional<CardPass> cardPass() {
    return pass.isEmpty() ? Optional.empty() : Optional.of(CardPass.parse(pass));
  }

  @Override
  public String toString() {
    return "card " + number + " of " + rider;
  }
}
