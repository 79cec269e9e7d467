package org.veilcard.cli.card;

import java.io.IOException;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.HolderCode;
import org.veilcard.card.LossCode;
import org.veilcard.cli.common.AccessOptions;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.PinPrompts;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.cli.common.Visit;
import org.veilcard.cli.common.Visit.Role;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The commands that replace a card's PINs, codes and keys. */
final class SecretCommands {
  private SecretCommands() {}

  /** Codes are for the holder alone, on an operator's card. */
  private static Card asHolder(Visit visit) throws IOException {
    if (visit.cardFor(Role.HOLDER).info().state() != CardInfo.State.OPERATOR) {
      throw Failure.refused("An open card has no codes. They come with 'card new --operator DIR'.");
    }
    return visit.asUser();
  }

  private static Failure unsure(IOException cause, String code) {
    return Failure.of(cause)
        .followedBy("The card may have taken the new code, so keep it: " + code + ".");
  }

  @Command(
      name = "pin",
      description = "Change the user PIN, to one from a prompt or " + PinPrompts.NEW + ".")
  static final class ChangePin extends Subcommand {
    @Option(names = "--admin", description = "Change the admin PIN instead.")
    private boolean admin;

    @Mixin private AccessOptions access;

    @Override
    protected void run() throws IOException {
      String name = admin ? "admin PIN" : "user PIN";
      try (Visit visit = admin ? access.visit(io()) : access.holderVisit(io())) {
        PinPrompts pins = io().pins();
        if (admin) {
          visit.cardFor(Role.DESK).changeAdminPin(pins.admin(), pins.choose(name, PinPrompts.NEW));
        } else {
          visit
              .cardFor(Role.HOLDER, Role.DESK)
              .changePin(pins.user(), pins.choose(name, PinPrompts.NEW));
        }
      }
      io().result(Text.object("changed", name), "Changed the " + name + ".");
    }
  }

  @Command(
      name = "unblock",
      description = "Set a new user PIN with the admin PIN. This erases the log.")
  static final class Unblock extends Subcommand {
    @Mixin private AccessOptions access;

    @Override
    protected void run() throws IOException {
      try (Visit visit = access.visit(io())) {
        visit
            .cardFor(Role.DESK)
            .unblock(io().pins().admin(), io().pins().choose("user PIN", PinPrompts.NEW));
      }
      io().result(
              Text.object("changed", "user PIN"), "Set a new user PIN. The log is erased and off.");
    }
  }

  @Command(
      name = "holder-code",
      description = "Replace the holder code with one that no desk has seen.")
  static final class NewHolderCode extends Subcommand {
    @Mixin private AccessOptions access;

    @Override
    protected void run() throws IOException {
      HolderCode code = HolderCode.generate();
      try (Visit visit = access.holderVisit(io())) {
        Card card = asHolder(visit);
        try {
          card.setHolderCode(code);
        } catch (IOException e) {
          throw unsure(e, code.text());
        }
      }
      io().result(
              Text.object("holder_code", code.text()),
              Text.row("Holder code", code.text()) + "Write it down: the old one no longer works.");
    }
  }

  @Command(
      name = "loss-code",
      description = "Set the code with which a lost card can be barred. It is set once.")
  static final class NewLossCode extends Subcommand {
    @Mixin private AccessOptions access;

    @Override
    protected void run() throws IOException {
      LossCode code = LossCode.generate();
      try (Visit visit = access.holderVisit(io())) {
        Card card = asHolder(visit);
        try {
          card.setLossCode(code);
        } catch (IOException e) {
          throw unsure(e, code.text());
        }
      }
      io().result(
              Text.object("loss_code", code.text(), "hash", code.hash()),
              Text.row("Loss code", code.text())
                  + "Keep it apart from the card, and secret until the card is lost: it reveals the card's taps.");
    }
  }

  @Command(
      name = "update-keys",
      description = "Give an operator's card the current keys, after a rotation.")
  static final class UpdateKeys extends Subcommand {
    @Mixin private AccessOptions access;

    @Override
    protected void run() throws IOException {
      DeskKeys keys = access.deskKeys();
      try (Visit visit = access.visit(io())) {
        int replaced = visit.asAdmin().updateKeys(keys).value();
        io().result(
                Text.object("replaced", replaced),
                "Replaced " + Text.count(replaced, "key") + ". The card is up to date.");
      }
    }
  }
}
