package org.veilcard.card;

import java.util.stream.Stream;
import org.veilcard.card.CardRefusedException.Reason;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.card.wire.WireReply;

/** Puts status words into words: the cause, then the next step. */
final class Refusals {
  /** P2 of COMMIT. */
  private static final int COMMIT_PSEUDONYM = 4;

  private Refusals() {}

  /** The data of a reply that reports success. */
  static byte[] check(WireCommand command, WireReply reply) throws CardFaultException {
    int status = reply.status();
    if (reply.ok()) {
      return reply.data();
    }
    if ((status & 0xFFF0) == StatusWord.WRONG_PIN) {
      throw wrongPin(status, usesAdminPin(command));
    }
    Wording wording = wording(command, status);
    throw new CardRefusedException(wording.reason, status, wording.problem, wording.nextStep);
  }

  static CardRefusedException noApplication(int status) {
    return new CardRefusedException(
        Reason.NO_APPLICATION,
        status,
        "The card has no Veilcard application.",
        "Use another card, or flash this one.");
  }

  static CardRefusedException noOperator(CardInfo.State state) {
    return state == CardInfo.State.BLANK
        ? blank()
        : new CardRefusedException(
            Reason.WRONG_STATE,
            StatusWord.WRONG_STATE,
            "This is an open card, which belongs to no operator.",
            "Use it without keys, or use an operator's card.");
  }

  static CardRefusedException blank() {
    return new CardRefusedException(
        Reason.WRONG_STATE, StatusWord.WRONG_STATE, "The card is blank.", "Personalise it first.");
  }

  static CardRefusedException notBlank() {
    return new CardRefusedException(
        Reason.WRONG_STATE,
        StatusWord.WRONG_STATE,
        "The card is already personalised.",
        "Use a blank card.");
  }

  static CardRefusedException unsupported(String problem, String nextStep) {
    return new CardRefusedException(Reason.UNSUPPORTED, StatusWord.UNSUPPORTED, problem, nextStep);
  }

  static CardRefusedException noChannel() {
    return new CardRefusedException(
        Reason.NOT_ALLOWED,
        StatusWord.NOT_ALLOWED,
        "This is an operator's card, which answers only its gates, its desks and its holder.",
        "Open a channel with the operator's keys or the holder code.");
  }

  static CardRefusedException wrongKey(boolean holder) {
    return new CardRefusedException(
        Reason.WRONG_KEY,
        StatusWord.CHANNEL_FAILED,
        holder ? "The holder code is not this card's." : "The card knows none of these keys.",
        holder
            ? "Use the code that came with the card."
            : "Check that it is this operator's card, and that both have the current keys.");
  }

  static boolean blankCardTakes(WireCommand command) {
    return Stream.of(
            Instruction.PERSONALISE,
            Instruction.SET_KEY,
            Instruction.SELF_TEST,
            Instruction.STATUS,
            Instruction.DESCRIBE)
        .anyMatch(instruction -> instruction.matches(command));
  }

  private record Wording(Reason reason, String problem, String nextStep) {}

  private static Wording wording(WireCommand command, int status) throws CardFaultException {
    return switch (status) {
      case StatusWord.BAD_SIGNATURE ->
          Instruction.PROVE.matches(command)
              ? new Wording(
                  Reason.WRONG_CARD,
                  "The desk secret is not this card's.",
                  "Check whose card it is.")
              : new Wording(
                  Reason.BAD_SIGNATURE,
                  "The card found the issuer's signature or proof wrong.",
                  "Check that the issuer's private key belongs to its public key.");
      case StatusWord.NOT_ALLOWED -> notAllowed(command);
      case StatusWord.PIN_BLOCKED ->
          new Wording(
              Reason.PIN_BLOCKED,
              "The " + pinName(usesAdminPin(command)) + " is blocked.",
              afterBlocking(usesAdminPin(command)));
      case StatusWord.WRONG_STATE -> wrongState(command);
      case StatusWord.WRONG_LENGTH, StatusWord.MALFORMED ->
          new Wording(
              Reason.MALFORMED,
              "The card found a value malformed or out of range.",
              "Check the issuer's keys and the attributes' values.");
      case StatusWord.UNSUPPORTED ->
          new Wording(
              Reason.UNSUPPORTED,
              "The card lacks this scheme or feature.",
              "Run the card's self-test to see what it supports.");
      case StatusWord.NO_TOKEN ->
          new Wording(
              Reason.NO_TOKEN,
              Instruction.PREPARE.matches(command)
                  ? "The card has no token left that is not prepared."
                  : "The card has no token left.",
              "Have more tokens issued.");
      case StatusWord.FULL ->
          new Wording(
              Reason.FULL,
              Instruction.PREPARE.matches(command)
                  ? "The card is full, or has showings prepared for four other disclosure sets."
                  : "The card is full.",
              "Remove a credential, or use or discard prepared showings.");
      case StatusWord.NO_CREDENTIAL ->
          new Wording(
              Reason.NO_CREDENTIAL,
              "The card holds no credential of this type.",
              "Have one issued, or list the card to see what it holds.");
      case StatusWord.OTHER_VALUES ->
          new Wording(
              Reason.OTHER_VALUES,
              "The card still holds tokens of this type with other values.",
              "Use them up or remove the credential first.");
      case StatusWord.OTHER_SECRET ->
          new Wording(
              Reason.OTHER_SECRET,
              "A credential that a desk issued without the user PIN has a secret of its own, so it"
                  + " cannot be joined with one of another key, or with a pseudonym.",
              "Give the user PIN whenever one of these credentials is issued.");
      case StatusWord.NO_WITNESS ->
          new Wording(
              Reason.STALE_WITNESS,
              "The card's witness is not for the issuer's latest revocations.",
              "Update the witness first; a revoked credential cannot be updated.");
      case StatusWord.FALSE_STATEMENT ->
          Instruction.WITNESS.matches(command)
              ? new Wording(
                  Reason.REVOKED, "The credential is revoked.", "Ask its issuer for a new one.")
              : new Wording(
                  Reason.FALSE_STATEMENT,
                  "The card does not meet a condition.",
                  "It proves only what is true.");
      case StatusWord.CHANNEL_FAILED ->
          throw new CardFaultException("The card rejected a protected command (6988)");
      case StatusWord.CHIP_FAILED ->
          throw new CardFaultException("The card's chip failed an operation (6581)");
      default ->
          throw new CardFaultException(
              "The card gave the unexpected status " + StatusWord.hex(status));
    };
  }

  private static Wording notAllowed(WireCommand command) {
    if (Instruction.COMMIT.matches(command) && command.p2() == COMMIT_PSEUDONYM) {
      return new Wording(
          Reason.NOT_ALLOWED, "A pseudonym needs the user PIN.", "Give that PIN first.");
    }
    if (Instruction.SHOW.matches(command)
        || Instruction.ENTER.matches(command)
        || Instruction.COMMIT.matches(command)) {
      return new Wording(
          Reason.NOT_ALLOWED,
          "The card does not show these attributes to this terminal, or not without the user PIN.",
          "Give the PIN, or ask for fewer attributes.");
    }
    boolean admin =
        Instruction.REMOVE.matches(command)
            || (Instruction.SET_KEY.matches(command)
                && command.p2() != Commands.HOLDER_CODE
                && command.p2() != Commands.LOSS_CODE);
    return new Wording(
        Reason.NOT_ALLOWED,
        "The card needs the " + pinName(admin) + " for this, or a terminal in another role.",
        admin ? "Give that PIN; an operator's card also needs a desk." : "Give that PIN first.");
  }

  private static Wording wrongState(WireCommand command) {
    if (Instruction.SET_KEY.matches(command)) {
      return new Wording(
          Reason.WRONG_STATE,
          "The card already has a loss code, which cannot be changed.",
          "Keep the code that was set first.");
    }
    if (Instruction.STATUS.matches(command) && command.p2() == Commands.LOSS_HASH) {
      return new Wording(
          Reason.WRONG_STATE, "The card has no loss code.", "Have its holder set one.");
    }
    if (Instruction.PREPARE.matches(command)) {
      return new Wording(
          Reason.WRONG_STATE,
          "These prepared showings hold tokens, so the card does not discard them.",
          "Use them, or remove the credential.");
    }
    return new Wording(
        Reason.WRONG_STATE,
        "The card does not take this command in its present state.",
        "Present the card again and start over.");
  }

  private static WrongPinException wrongPin(int status, boolean admin) {
    int tries = status & 0x0F;
    String wrong = "Wrong " + pinName(admin) + "; ";
    return tries == 0
        ? new WrongPinException(status, wrong + "it is now blocked.", afterBlocking(admin))
        : new WrongPinException(
            status,
            wrong + (tries == 1 ? "1 try is left." : tries + " tries are left."),
            "Check it before you try again.");
  }

  /** Which PIN a command tries, as P2 of VERIFY names it. */
  static int pinOf(WireCommand command) {
    return Instruction.UNBLOCK.matches(command) ? Commands.ADMIN_PIN : command.p2();
  }

  private static boolean usesAdminPin(WireCommand command) {
    return pinOf(command) == Commands.ADMIN_PIN;
  }

  private static String pinName(boolean admin) {
    return admin ? "admin PIN" : "user PIN";
  }

  private static String afterBlocking(boolean admin) {
    return admin
        ? "It cannot be unblocked; to manage the card again, flash it anew."
        : "Unblock it with the admin PIN.";
  }
}
