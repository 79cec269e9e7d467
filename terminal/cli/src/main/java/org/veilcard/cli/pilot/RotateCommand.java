package org.veilcard.cli.pilot;

import java.time.LocalDate;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Operator;
import org.veilcard.cli.common.Failure;
import org.veilcard.ticketing.fares.Season;
import org.veilcard.ticketing.setup.Pilot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "rotate",
    description =
        "Make new keys. Gates get them at their next sync, and cards at their next top-up.")
final class RotateCommand extends FolderCommand {
  enum Key {
    ISSUER,
    GATE,
    DESK
  }

  @Parameters(index = "1", paramLabel = "KEY", description = "issuer, gate or desk.")
  private Key key;

  @Option(
      names = "--old-until",
      paramLabel = "DATE",
      description = "For issuer: the last day of tickets under the old keys.")
  private @Nullable LocalDate oldUntil;

  @Override
  protected void run() {
    Pilot pilot = pilot();
    if (oldUntil != null && key != Key.ISSUER) {
      throw Failure.usage("--old-until goes only with the issuer key.");
    }
    String news =
        switch (key) {
          case ISSUER -> {
            LocalDate lastDay = Objects.requireNonNullElse(oldUntil, LocalDate.MAX);
            Season season =
                makingKeys(progress -> pilot.startSeason(today(pilot), lastDay, progress));
            yield "Season " + season.number() + " runs until " + season.lastDay() + ".";
          }
          case GATE -> {
            Operator.rotateGateKey(pilot.fleetKeys());
            yield "There is a new gate key. Cards that miss a second rotation are refused until they are topped up.";
          }
          case DESK -> {
            Operator.rotateDeskKey(pilot.fleetKeys());
            yield "There is a new desk key. A card obeys the old one until it is topped up.";
          }
        };
    io().result(
            Map.of("rotated", key.name().toLowerCase(Locale.ROOT)),
            news
                + "\nBack up "
                + folder
                + ", copy it to any other desk or instance, and publish the keys again.");
  }
}
