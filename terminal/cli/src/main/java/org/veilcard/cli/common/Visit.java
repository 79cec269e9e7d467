package org.veilcard.cli.common;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardInfo.State;
import org.veilcard.card.CardRefusedException;

/** One command's session with a card. It asks for a PIN only once the card is sure to take it. */
public record Visit(Io io, Connection connection, Card card, Role role) implements Closeable {
  /** Who the terminal is to an operator's card. */
  public enum Role {
    NONE,
    GATE,
    DESK,
    HOLDER
  }

  /** Whether this is an operator's card and the terminal has no role, and so learns nothing. */
  public boolean isStranger() {
    return card.info().state() == State.OPERATOR && role == Role.NONE;
  }

  /** Returns an open card, or an operator's card if the terminal has one of these roles. */
  public Card cardFor(Role... allowed) {
    State state = card.info().state();
    if (state == State.BLANK) {
      throw Failure.refused("The card is blank. Run 'veilcard card personalise' first.");
    }
    if (state == State.OPERATOR && !Arrays.asList(allowed).contains(role)) {
      String options =
          Arrays.stream(allowed)
              .map(
                  each ->
                      "--"
                          + each.name().toLowerCase(Locale.ROOT)
                          + (each == Role.HOLDER ? "" : " DIR"))
              .collect(Collectors.joining(" or "));
      throw Failure.refused(
          "This is an operator's card, and this terminal lacks the role. Use " + options + ".");
    }
    return card;
  }

  /** The card, with the user PIN given. */
  public Card asUser() throws IOException {
    cardFor(Role.HOLDER, Role.DESK).verifyPin(io.pins().user());
    return card;
  }

  /** The card, with the admin PIN given. */
  public Card asAdmin() throws IOException {
    cardFor(Role.DESK).verifyAdminPin(io.pins().admin());
    return card;
  }

  /**
   * The card, ready to issue and prepare: a desk may, and on an open card the user. A desk gives
   * the user PIN if that is at hand, since only then can the credential be joined with others.
   */
  public Card toIssue() throws IOException {
    cardFor(Role.DESK);
    return role == Role.DESK ? introduceDesk(false) : asUser();
  }

  /** The card, after a desk has proved one of its PINs. Any other role needs no such proof. */
  public Card introduceDesk(boolean preferAdmin) throws IOException {
    if (role != Role.DESK || !card.info().features().contains(CardInfo.Feature.CARD_SECRETS)) {
      return card;
    }
    boolean adminAtHand = io.variable(PinPrompts.ADMIN).isPresent();
    boolean userAtHand = io.variable(PinPrompts.USER).isPresent();
    return userAtHand && !(preferAdmin && adminAtHand) ? asUser() : asAdmin();
  }

  /** As {@link #toIssue}, for what even a desk may issue only with the holder's consent. */
  public Card toIssueAsUser() throws IOException {
    cardFor(Role.DESK);
    return asUser();
  }

  /**
   * Gains the right to list and test the card, which either PIN gives.
   *
   * @return whether that took the user PIN, which also opens the attributes' values
   */
  public boolean gainInspection(boolean preferAdmin) throws IOException {
    cardFor(Role.HOLDER, Role.DESK);
    if (role == Role.DESK) {
      introduceDesk(true);
      return false;
    }
    boolean adminAtHand = role == Role.NONE && io.variable(PinPrompts.ADMIN).isPresent();
    if (!preferAdmin && !(adminAtHand && io.variable(PinPrompts.USER).isEmpty())) {
      try {
        asUser();
        return true;
      } catch (CardRefusedException e) {
        if (!adminAtHand || e.reason() != CardRefusedException.Reason.PIN_BLOCKED) {
          throw e;
        }
      }
    }
    asAdmin();
    return false;
  }

  @Override
  public void close() throws IOException {
    connection.close();
  }
}
