package org.veilcard.cli.card;

import org.veilcard.cli.bench.CalibrateCommand;
import picocli.CommandLine.Command;

/** Commands on a card as a whole. */
@Command(
    name = "card",
    description = "Make, inspect and manage cards.",
    subcommands = {
      ProfilesCommand.class,
      NewCardCommand.class,
      PersonaliseCommand.class,
      ListCommand.class,
      CheckCommand.class,
      CalibrateCommand.class,
      RemoveCommand.class,
      SecretCommands.ChangePin.class,
      SecretCommands.Unblock.class,
      SecretCommands.NewHolderCode.class,
      SecretCommands.NewLossCode.class,
      SecretCommands.UpdateKeys.class,
      UpdateWitnessCommand.class,
      AuditCommand.class,
      LogCommand.class,
      ServeCardCommand.class
    })
public final class CardCommand {}
