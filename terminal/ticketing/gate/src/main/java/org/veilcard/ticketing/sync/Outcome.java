package org.veilcard.ticketing.sync;

/** How a tap ended. Journals store these names. */
public enum Outcome {
  PASS("open: pass"),
  RIDE("open: ride"),
  WRONG_ZONE("wrong zone"),
  EXPIRED("expired"),
  PASSED_BACK("passed back"),
  BLOCKED("blocked"),
  NO_RIDES_LEFT("no rides left for this station"),
  OTHER_GATE("finish your tap at the gate where you began it"),
  TORN("tap again"),
  CARD_FULL("card full: visit the desk"),
  NOT_ACCEPTED("card not accepted: visit the desk");

  private final String message;

  Outcome(String message) {
    this.message = message;
  }

  public boolean opens() {
    return this == PASS || this == RIDE;
  }

  /** What the gate says. */
  public String message() {
    return message;
  }
}
