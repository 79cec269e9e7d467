package org.veilcard.cli.pilot;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.ProgressBar;
import org.veilcard.cli.common.Text;
import org.veilcard.simulator.meter.Chip;
import org.veilcard.simulator.meter.ReaderLink;
import org.veilcard.ticketing.setup.Pilot;
import org.veilcard.ticketing.simulation.Conditions;
import org.veilcard.ticketing.simulation.Simulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "simulate",
    description =
        "Drive simulated cards through desk, gates and back office, and exit with 1 on any difference from what happened.")
final class SimulateCommand extends FolderCommand {
  @Option(names = "--riders", paramLabel = "N", description = "How many riders (${DEFAULT-VALUE}).")
  private int riders = 10;

  @Option(names = "--days", paramLabel = "D", description = "How many days (${DEFAULT-VALUE}).")
  private int days = 3;

  @Option(
      names = "--start",
      paramLabel = "DATE",
      description = "The first day; by default the run ends yesterday.")
  private @Nullable LocalDate start;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Fixes the riders' habits and mishaps (${DEFAULT-VALUE}).")
  private long seed = 1;

  @Option(
      names = "--dwell",
      paramLabel = "MS",
      description = "How long riders hold the card after the gate opens (${DEFAULT-VALUE}).")
  private int dwellMs;

  @Option(
      names = "--no-top-ups",
      description = "Riders come to the desk only to buy, and not every week.")
  private boolean noTopUps;

  @Option(
      names = "--chip",
      paramLabel = "CHIP",
      description = "Model this Java Card, or that of a CSV price list (${DEFAULT-VALUE}).")
  private String chip = "j3r180";

  @Option(
      names = "--link",
      paramLabel = "LINK",
      description = "contact, 106, 424 or 848 (${DEFAULT-VALUE}).")
  private String link = "424";

  @Option(
      names = "--keep",
      paramLabel = "FOLDER",
      description = "Keep the run's database, gates and cards in this new folder.")
  private @Nullable Path keep;

  @Override
  protected void run() throws IOException {
    Pilot pilot = pilot();
    Conditions conditions =
        new Conditions(dwellMs, !noTopUps, Chip.load(chip, tariffEncoding()), ReaderLink.of(link));
    LocalDate firstDay = start == null ? today(pilot).minusDays(days) : start;
    Simulation simulation = new Simulation(riders, days, firstDay, seed, conditions);
    Simulation.Findings findings;
    try (Scratch scratch = scratch();
        ProgressBar bar = io().progress("Simulating")) {
      findings =
          simulation.run(
              pilot,
              keep == null ? scratch.path() : keep,
              keep != null,
              (stage, fraction) -> bar.update(fraction, stage));
    }
    List<String> lines = new ArrayList<>();
    findings
        .figures()
        .forEach(
            (name, value) ->
                lines.add(
                    "%-36s %s".formatted(name.replace('_', ' '), value == null ? "none" : value)));
    lines.add("Times are modelled. Gates usually allow 300 to 500 ms.");
    io().result(findings.figures(), String.join("\n", lines));
    if (findings.differences() > 0) {
      throw Failure.refused(
          "The run has "
              + Text.count(findings.differences(), "difference")
              + " from what really happened.");
    }
  }
}
