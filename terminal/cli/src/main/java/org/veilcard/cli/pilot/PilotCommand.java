package org.veilcard.cli.pilot;

import picocli.CommandLine.Command;

/** The commands of a ticketing pilot. */
@Command(
    name = "pilot",
    description = "Run a ticketing pilot that cannot track its riders.",
    subcommands = {
      InitCommand.class,
      CheckTariffCommand.class,
      StaffCommand.class,
      GatesCommand.class,
      ServeCommand.class,
      EnrolCommand.class,
      RidersCommand.class,
      ClaimCommand.class,
      GateCommand.class,
      InspectCommand.class,
      SimulateCommand.class,
      RotateCommand.class,
      RetireCommand.class,
      PublishCommand.class,
      BackupCommand.class,
      RestoreCommand.class,
      MoveCommand.class,
      BenchGateCommand.class,
      BenchSyncCommand.class,
    })
public final class PilotCommand {}
