package org.veilcard.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.Operator;
import org.veilcard.cli.common.Io;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "operator",
    description = "Make, rotate and retire the keys of an operator's gates and desks.",
    subcommands = {
      OperatorCommand.New.class,
      OperatorCommand.Rotate.class,
      OperatorCommand.Retire.class,
      OperatorCommand.Repair.class
    })
final class OperatorCommand {
  private static void report(Io io, String heading, Path folder, DeskKeys keys) {
    Path desk = folder.resolve("desk.json");
    Path gate = folder.resolve("gate.json");
    Path published = folder.resolve("published.json");
    io.result(
        Text.object(
            "gate_generation", keys.gateKeys().generation(),
            "desk", desk.toString(),
            "gate", gate.toString(),
            "published", published.toString()),
        heading
            + "\n"
            + Text.row("For desks", desk + " (secret)")
            + Text.row("For gates", gate + " (secret)")
            + Text.row("For holders", published));
  }

  @Command(name = "new", description = "Make an operator's keys.")
  static final class New extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
    private Path folder;

    @Override
    protected void run() {
      report(io(), "Made the operator " + folder + ".", folder, Operator.create(folder));
    }
  }

  @Command(
      name = "rotate",
      description = {
        "Replace the older of the two gate keys, or the desk key.",
        "Gates turn away a card that has missed two rotations, until a desk updates it."
      })
  static final class Rotate extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "The operator folder.")
    private Path folder;

    @Option(names = "--desk-key", description = "Replace the desk key instead.")
    private boolean deskKey;

    @Override
    protected void run() {
      DeskKeys keys = deskKey ? Operator.rotateDeskKey(folder) : Operator.rotateGateKey(folder);
      String heading =
          "Made a new %s key. Hand out these files, and run 'veilcard card update-keys' on each card.";
      report(io(), heading.formatted(deskKey ? "desk" : "gate"), folder, keys);
    }
  }

  @Command(
      name = "retire",
      description = {
        "Drop the keys that rotation has replaced, so that a stolen one is of no more use.",
        "No desk can reach a card that still depends on them."
      })
  static final class Retire extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "The operator folder.")
    private Path folder;

    @Option(names = "--yes", description = "Drop them without asking.")
    private boolean yes;

    @Override
    protected void run() throws IOException {
      if (!yes) {
        io().confirm(
                "Cards that have not been updated may be locked out for good. Go on?", "--yes");
      }
      report(io(), "Dropped the old keys. Hand out these files.", folder, Operator.retire(folder));
    }
  }

  @Command(
      name = "repair",
      description = "Write the other files again from desk.json, as after an interrupted rotation.")
  static final class Repair extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "The operator folder.")
    private Path folder;

    @Override
    protected void run() {
      report(io(), "The files agree again.", folder, Operator.repair(folder));
    }
  }
}
