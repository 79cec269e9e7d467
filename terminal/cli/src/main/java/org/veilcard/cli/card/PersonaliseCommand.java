package org.veilcard.cli.card;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Card;
import org.veilcard.cli.common.CardOptions;
import org.veilcard.cli.common.Connection;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "personalise",
    description = "Give a blank card its PINs, and its operator if it is to have one.")
final class PersonaliseCommand extends Subcommand {
  @Mixin private CardOptions target;

  @Option(
      names = "--operator",
      paramLabel = "DIR",
      description = "Answer only this operator's terminals.")
  private @Nullable Path operator;

  @Override
  protected void run() throws IOException {
    try (Connection connection = target.open(io())) {
      Card card = Card.connect(connection);
      if (!Personalisation.isBlank(card)) {
        throw Failure.refused(
            "The card is already personalised. 'veilcard card list' shows what it holds.");
      }
      new Personalisation(io(), operator)
          .apply(card, new Report().line("Personalised the card."))
          .print(io());
    }
  }
}
