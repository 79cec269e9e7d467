package org.veilcard.card;

import org.veilcard.credentials.RefusedException;

/** The card refused a request, or would have. The message gives the cause and the next step. */
public sealed class CardRefusedException extends RefusedException permits WrongPinException {
  private static final long serialVersionUID = 1;

  /** Why a card refuses. Later versions may add reasons. */
  public enum Reason {
    /** The card does not hold the Veilcard application. */
    NO_APPLICATION,
    /** The card, or this terminal, lacks a scheme, a feature or a version of the protocol. */
    UNSUPPORTED,
    /** The PIN was wrong; see {@link WrongPinException}. */
    WRONG_PIN,
    /** The PIN has no tries left. */
    PIN_BLOCKED,
    /** The session lacks the PIN or the role. */
    NOT_ALLOWED,
    /** The card does not know the key or code that opened the channel. */
    WRONG_KEY,
    /** The card is not in a state that allows the request. */
    WRONG_STATE,
    /** The card found a value malformed or out of range. */
    MALFORMED,
    /** The issuer's signature or proof is wrong. */
    BAD_SIGNATURE,
    /** The card holds no credential of the type. */
    NO_CREDENTIAL,
    /** The credential has no token left. */
    NO_TOKEN,
    /** The card holds tokens of the type with other values. */
    OTHER_VALUES,
    /** The card has no room. */
    FULL,
    /** The card's attributes do not meet a condition. */
    FALSE_STATEMENT,
    /**
     * The credential's witness is not for the latest revocations; see {@link Card#updateWitness}.
     */
    STALE_WITNESS,
    /** The issuer has revoked the credential. */
    REVOKED,
    /** The card belongs to the operator, but the desk secret is not its own. */
    WRONG_CARD,
    /** The card's application is from before a safeguard that the request needs. */
    OUTDATED_CARD,
    /** One proof would join credentials, or a pseudonym, that have different secrets. */
    OTHER_SECRET
  }

  private final Reason reason;
  private final int statusWord;
  private final String nextStep;

  /** Describes a refusal; {@code problem} and {@code nextStep} are whole sentences. */
  public CardRefusedException(Reason reason, int statusWord, String problem, String nextStep) {
    super(problem + " " + nextStep);
    this.reason = reason;
    this.statusWord = statusWord;
    this.nextStep = nextStep;
  }

  /** The cause, for programs. */
  public Reason reason() {
    return reason;
  }

  /** The card's status word or, if the terminal foresaw the refusal, the one that it stands for. */
  public int statusWord() {
    return statusWord;
  }

  /** What the user can do about it. */
  public String nextStep() {
    return nextStep;
  }
}
