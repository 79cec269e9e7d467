package org.veilcard.cli.pilot;

import java.io.IOException;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Operator;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Scheme;
import org.veilcard.ticketing.fares.Season;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.Seasons;
import org.veilcard.ticketing.setup.Pilot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "rotate",
    description =
        "Make new keys. Gates get them at their next sync, and cards at their next top-up.")
final class RotateCommand extends OfficeCommand {
  private static final int MAX_YEARS = 5;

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

  @Option(
      names = "--until",
      paramLabel = "DATE",
      description =
          "For issuer: make the new season last to the end of this day's year, if that is longer.")
  private @Nullable LocalDate until;

  @Option(
      names = "--scheme",
      paramLabel = "NAME",
      description = "For issuer: the scheme of passes from now on, bbs or idemix-2048.")
  private @Nullable Scheme scheme;

  @Option(names = "--yes", description = "Do not ask before --old-until cuts paid tickets short.")
  private boolean yes;

  @Override
  void run(Office office) throws IOException {
    Pilot pilot = office.pilot();
    if (key != Key.ISSUER && (oldUntil != null || until != null || scheme != null)) {
      throw Failure.usage("--old-until, --until and --scheme go only with the issuer key.");
    }
    String news =
        switch (key) {
          case ISSUER -> startSeason(office);
          case GATE -> {
            pilot.whileRotating(() -> Operator.rotateGateKey(pilot.fleetKeys()));
            yield "There is a new gate key. Cards that miss a second rotation are refused until they are topped up.";
          }
          case DESK -> {
            pilot.whileRotating(() -> Operator.rotateDeskKey(pilot.fleetKeys()));
            yield "There is a new desk key. A card obeys the old one until it is topped up.";
          }
        };
    String name = key.name().toLowerCase(Locale.ROOT);
    record(office, "Keys rotated", name + (oldUntil == null ? "" : ", old ones until " + oldUntil));
    io().result(
            Map.of("rotated", name),
            news
                + "\nBack up "
                + folder
                + ", copy it to any other desk or instance, and publish the keys again.");
  }

  private String startSeason(Office office) throws IOException {
    LocalDate today = office.today();
    if (until != null && until.isAfter(today.plusYears(MAX_YEARS))) {
      throw Failure.usage("--until is at most " + MAX_YEARS + " years ahead, not " + until + ".");
    }
    if (oldUntil != null) {
      confirmCasualties(office.seasons().casualtiesOf(oldUntil), oldUntil);
    }
    Season season =
        makingKeys(
            progress ->
                office
                    .seasons()
                    .start(
                        Optional.ofNullable(scheme),
                        Objects.requireNonNullElse(until, today),
                        Objects.requireNonNullElse(oldUntil, Rider.FOR_GOOD),
                        progress));
    return "Season %d runs until %s, with %s passes."
        .formatted(season.number(), season.lastDay(), office.seasons().passIssuer(season).scheme());
  }

  private void confirmCasualties(Seasons.Casualties casualties, LocalDate day) throws IOException {
    if (casualties.riders() == 0) {
      return;
    }
    String news =
        "After %s, gates refuse the paid tickets of %s until a desk tops their cards up (passes: %d, sales of rides: %d)."
            .formatted(
                day,
                Text.count(casualties.riders(), "rider"),
                casualties.passes(),
                casualties.rideSales());
    if (yes) {
      io().warn(news);
    } else {
      io().confirm(news + " Go on?", "--yes");
    }
  }
}
