package org.veilcard.ticketing.sync;

/** How a tap ended. Journals store these names. */
public enum Outcome {
  PASS("open: pass"),
  RIDE("open: ride"),
  TRANSFER("open: transfer"),
  WRONG_ZONE("wrong zone"),
  EXPIRED("expired"),
  NOT_YET_VALID("not yet valid"),
  PASSED_BACK("passed back"),
  BLOCKED("blocked"),
  NO_RIDES_LEFT("no rides left for this station"),
  OTHER_GATE("finish your tap at the gate where you began it"),
  TORN("tap again"),
  /** Only in records of version 0.1.0: a card needs no free room at a gate any more. */
  CARD_FULL("card full: visit the desk"),
  OUTDATED_CARD("card must be reflashed: visit the desk"),
  NOT_ACCEPTED("card not accepted: visit the desk");

  private final String message;

  Outcome(String message) {
    this.message = message;
  }

  public boolean opens() {
    return this == PASS || this == RIDE || this == TRANSFER;
  }

  /** What the gate says. */
  public String message() {
    return message;
  }
}
