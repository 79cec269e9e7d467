package org.veilcard.cli.card;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.HolderCode;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Io;
import org.veilcard.cli.common.PinPrompts;

/** The PINs and keys for a blank card, gathered before anything is written. */
public final class Personalisation {
  private final String userPin;
  private final String adminPin;
  private final @Nullable DeskKeys keys;

  /** For an open card if there is no {@code operator} folder. */
  public Personalisation(Io io, @Nullable Path operator) throws IOException {
    keys = operator == null ? null : DeskKeys.read(operator);
    userPin = io.pins().choose("user PIN", PinPrompts.USER);
    adminPin = io.pins().choose("admin PIN", PinPrompts.ADMIN);
  }

  /** Personalises the card, and adds its description to a report. */
  public Report apply(Card card, Report report) throws IOException {
    if (keys == null) {
      card.personalise(userPin, adminPin);
      return report.identity(card.info()).schemes(card.info().schemes());
    }
    HolderCode code = HolderCode.generate();
    try {
      card.personalise(userPin, adminPin, keys, code);
    } catch (IOException e) {
      throw Failure.of(e)
          .followedBy(
              "If the card turns out to be personalised, its holder code is " + code.text() + ".");
    }
    return report
        .identity(card.info())
        .schemes(card.info().schemes())
        .add(
            "holder_code",
            code.text(),
            "Holder code",
            code.text() + " (give it to the holder; it is not kept)");
  }

  static boolean isBlank(Card card) {
    return card.info().state() == CardInfo.State.BLANK;
  }
}
