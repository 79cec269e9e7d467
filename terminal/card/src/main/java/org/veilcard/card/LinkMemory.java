package org.veilcard.card;

/** What a reader has learnt about its link to one kind of card, so that only the first pays. */
final class LinkMemory {
  /** How the link has done with extended-length APDUs. */
  enum Extended {
    UNTRIED,
    /** A long command has reached the card. */
    COMMANDS_PASS,
    /** A long reply has come back too. */
    REPLIES_PASS,
    FAILS
  }

  Extended extended = Extended.UNTRIED;
  LinkCalibration calibration = LinkCalibration.NONE;
}
