package org.veilcard.ticketing.desk;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.DeskSecret;
import org.veilcard.card.HolderCode;
import org.veilcard.card.Transport;
import org.veilcard.card.WrongPinException;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.office.Holding;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Rider;

/**
 * Makes a card a rider's, and tells whether it is. A card has no identifier: it shows whose it is
 * by sharing a secret with the desk.
 *
 * <p>That secret and the admin PIN are derived from the desks' private key, the rider's number and
 * two small counts. So an office that has gone back to a backup can still reach a card made since.
 */
final class CardIdentity {
  private static final int SECRET_BYTES = 16;
  private static final long LEAST_ADMIN_PIN = 10_000_000;

  /** Which of a rider's cards, and which of the blanks that were tried for it. */
  private record Serial(int number, int attempt) {}

  private record Derived(String deskSecret, String adminPin) {}

  private final Office office;
  private final DeskKeys keys;

  CardIdentity(Office office) {
    this.office = office;
    keys = DeskKeys.read(office.pilot().fleetKeys());
  }

  static boolean isOutdated(Card card) {
    return !card.info().features().contains(CardInfo.Feature.CARD_SECRETS);
  }

  /** Records a blank card as the rider's, and then personalises it. */
  Holding personalise(Card card, String rider) throws IOException {
    Serial serial =
        new Serial(
            office.cards().number(rider),
            office.cards().find(rider).map(Holding::attempt).orElse(0) + 1);
    Derived secrets = derive(rider, serial).get(0);
    Holding holding =
        office
            .cards()
            .reserve(
                rider, serial.number(), serial.attempt(), secrets.deskSecret(), secrets.adminPin());
    card.personalise(
        holding.firstPin(),
        holding.adminPin(),
        keys,
        HolderCode.parse(holding.firstHolderCode()),
        secret(holding.deskSecret()));
    return holding;
  }

  /** Opens the rider's card to the desk, and brings its keys up to date. */
  void open(Card card, Holding holding) throws IOException {
    if (isOutdated(card)) {
      throw new PilotException(
          "This card's application is too old for gates and desks. Use \"Empty the card\" on the rider's page, reflash it, and make it again: its pass and rides come back.");
    }
    if (card.info().state() == CardInfo.State.BLANK) {
      throw new PilotException(
          "This card is blank. If it is the rider's own and was reflashed, write it off and make it again.");
    }
    if (holding.deskSecret().isEmpty()) {
      card.openDesk(keys);
      checkAdminPin(card, holding);
      String secret =
          derive(holding.rider(), new Serial(holding.number(), holding.attempt()))
              .get(0)
              .deskSecret();
      card.setDeskSecret(secret(secret));
      office.cards().keepDeskSecret(holding, secret);
    } else if (proves(card, holding.deskSecret())) {
      card.verifyAdminPin(holding.adminPin());
    } else {
      throw new PilotException("This is not the card of " + holding.rider() + ".");
    }
    card.updateKeys(keys);
  }

  /** Opens a card that is about to be reflashed, after which its admin PIN means nothing. */
  void openOutdated(Card card, Holding holding) throws IOException {
    if (!holding.deskSecret().isEmpty()) {
      throw new PilotException("This is not the card of " + holding.rider() + ".");
    }
    card.openDesk(keys);
    card.trustOutdatedCard();
    checkAdminPin(card, holding);
  }

  /** The only check there is for a card that was made before cards had a secret. */
  private static void checkAdminPin(Card card, Holding holding) throws IOException {
    try {
      card.verifyAdminPin(holding.adminPin());
    } catch (WrongPinException e) {
      throw new PilotException(
          "This is not the card of %s. Serve it on its own rider's page before it has had %d more such mistakes."
              .formatted(holding.rider(), e.triesLeft()),
          e);
    }
  }

  /**
   * Finds out whether the books lack this card of the rider's, and enters it if so. Each wrong
   * guess shows in the audit of the card's holder, so only a few are made.
   *
   * @param number the first card number that the books do not have in use
   * @param thorough whether to allow for a spoilt blank or a further replacement as well
   */
  Optional<Holding> recover(Transport transport, Rider rider, int number, boolean thorough)
      throws IOException {
    int next =
        office
                .cards()
                .find(rider.id())
                .filter(card -> !card.active())
                .map(Holding::attempt)
                .orElse(0)
            + 1;
    List<Serial> serials =
        List.of(new Serial(number, next), new Serial(number + 1, 1), new Serial(number, next + 1));
    for (Serial serial : serials.subList(0, thorough ? serials.size() : 1)) {
      for (Derived secrets : derive(rider.id(), serial)) {
        if (proves(Card.connect(transport), secrets.deskSecret())) {
          office.riders().save(rider);
          return Optional.of(
              office
                  .cards()
                  .adopt(
                      rider.id(),
                      serial.number(),
                      serial.attempt(),
                      secrets.deskSecret(),
                      secrets.adminPin()));
        }
      }
    }
    return Optional.empty();
  }

  /** Whether this is the card that an interrupted enrolment personalised. */
  boolean isBegun(Card card, Holding holding) throws IOException {
    return holding.deskSecret().isEmpty() || proves(card, holding.deskSecret());
  }

  private boolean proves(Card card, String deskSecret) throws IOException {
    try {
      card.openDesk(keys, secret(deskSecret));
      return true;
    } catch (CardRefusedException e) {
      if (e.reason() == CardRefusedException.Reason.WRONG_CARD) {
        return false;
      }
      throw e;
    }
  }

  /** One pair for each desk key that is not retired, the newest first. */
  private List<Derived> derive(String rider, Serial serial) {
    String purpose = "pilot card %d %d of %s".formatted(serial.number(), serial.attempt(), rider);
    List<Derived> pairs = new ArrayList<>();
    for (byte[] bytes : keys.derive(purpose, SECRET_BYTES + Long.BYTES)) {
      long digits =
          Math.floorMod(ByteBuffer.wrap(bytes).getLong(SECRET_BYTES), 9 * LEAST_ADMIN_PIN);
      pairs.add(
          new Derived(
              Secrets.hex(Arrays.copyOf(bytes, SECRET_BYTES)),
              Long.toString(LEAST_ADMIN_PIN + digits)));
    }
    return pairs;
  }

  private static DeskSecret secret(String hex) {
    return DeskSecret.of(Secrets.bytes(hex));
  }
}
