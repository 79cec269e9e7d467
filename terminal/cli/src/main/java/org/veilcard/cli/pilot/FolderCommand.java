package org.veilcard.cli.pilot;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.function.Function;
import org.veilcard.cli.common.EncodingOption;
import org.veilcard.cli.common.ProgressBar;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.credentials.Progress;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.setup.Pilot;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command on a pilot's folder. */
abstract class FolderCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "DIR", description = "The pilot's folder.")
  Path folder;

  @Mixin EncodingOption encoding;

  final Pilot pilot() {
    return Pilot.open(folder, tariffEncoding());
  }

  /** A command that is given a file of its own applies --encoding to that file alone. */
  Charset tariffEncoding() {
    return encoding.charset();
  }

  /** For the commands that lead to a ticket. */
  final void warnOfDemoKeys(Pilot pilot) {
    if (pilot.settings().demoKeys()) {
      io().warn("This pilot uses the published demo keys: anyone can forge its tickets.");
    }
  }

  static LocalDate today(Pilot pilot) {
    return LocalDate.now(pilot.settings().timeZone());
  }

  /** Runs a search for keys under a progress bar. */
  final <T> T makingKeys(Function<Progress, T> search) {
    try (ProgressBar bar = io().progress("Making keys")) {
      return search.apply((stage, fraction) -> bar.update(fraction, stage));
    }
  }

  /** A folder for a command's own work, on the pilot's disk, which goes when this is closed. */
  final Scratch scratch() {
    return new Scratch(folder.resolve("scratch-" + Secrets.random(4)));
  }

  record Scratch(Path path) implements AutoCloseable {
    @Override
    public void close() {
      PilotFiles.delete(path);
    }
  }
}
