package org.veilcard.card;

/** The card rejected a PIN and deducted a try. */
public final class WrongPinException extends CardRefusedException {
  private static final long serialVersionUID = 1;

  /** Describes the status word {@code 63Cx}. */
  public WrongPinException(int statusWord, String problem, String nextStep) {
    super(Reason.WRONG_PIN, statusWord, problem, nextStep);
  }

  /** Tries before the PIN is blocked; 0 if this one blocked it. */
  public int triesLeft() {
    return statusWord() & 0x0F;
  }
}
