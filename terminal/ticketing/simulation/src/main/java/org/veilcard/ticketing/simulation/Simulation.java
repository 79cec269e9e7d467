package org.veilcard.ticketing.simulation;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.EntryReply.Readiness;
import org.veilcard.credentials.Progress;
import org.veilcard.credentials.SafeFiles;
import org.veilcard.hosting.Listener;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.setup.Pilot;
import org.veilcard.ticketing.simulation.RunTally.Count;
import org.veilcard.ticketing.sync.Outcome;
import org.veilcard.ticketing.web.OfficeServer;

/**
 * Drives simulated cards through the real desk, gates and back office, and reconciles the result.
 * It uses the pilot's tariff and keys, and a database of its own.
 *
 * @param seed fixes what riders do and what goes wrong, given the same first day
 */
public record Simulation(
    int riders, int days, LocalDate firstDay, long seed, Conditions conditions) {
  public static final String DATABASE = "office.db";
  public static final String CARDS = "cards";
  public static final String GATES = "gates";

  private static final int MAX_RIDERS = 5000;
  private static final int MAX_DAYS = 180;
  private static final int PILOT_RIDERS = 5000;

  /**
   * What a run found.
   *
   * @param differences how often the system and the truth disagreed
   * @param figures by the names that the JSON output has; a time is null if no card could give it
   */
  public record Findings(long differences, Map<String, @Nullable Object> figures) {}

  public Simulation {
    if (riders < 1 || riders > MAX_RIDERS || days < 1 || days > MAX_DAYS) {
      throw new PilotException(
          "Simulate 1 to " + MAX_RIDERS + " riders for 1 to " + MAX_DAYS + " days.");
    }
  }

  /** Runs in a new folder. Cards are in memory, unless {@code keepCards} asks for files there. */
  public Findings run(Pilot pilot, Path folder, boolean keepCards, Progress progress)
      throws IOException {
    SafeFiles.requireVacant(folder);
    PilotFiles.createFolder(folder);
    ZoneId zone = pilot.settings().timeZone();
    SimulatedClock clock = new SimulatedClock(firstDay.atStartOfDay(zone).toInstant());
    Random random = new Random(seed);
    RunTally tally = new RunTally();
    Optional<Path> cards =
        keepCards ? Optional.of(PilotFiles.createFolder(folder.resolve(CARDS))) : Optional.empty();
    try (Database database = Database.sqlite(folder.resolve(DATABASE))) {
      Office office = new Office(pilot.forTrial(), database, clock);
      try (OfficeServer server = new OfficeServer(office, Listener.loopback(0));
          Shop shop = new Shop(office, random, tally, cards, conditions);
          SimulatedTown town = new SimulatedTown(office, clock, random, tally, shop, conditions)) {
        town.buildGates(folder.resolve(GATES), server.uri(), riders);
        for (int rider = 1; rider <= riders; rider++) {
          progress.report("enrolling", (rider - 1.0) / riders / 3);
          town.enrol(rider);
        }
        town.timeTrialTaps(folder.resolve("trial"), server.uri());
        for (int day = 0; day < days; day++) {
          progress.report("day " + (day + 1), (1 + 2.0 * day / days) / 3);
          clock.advanceTo(firstDay.plusDays(day).atStartOfDay(zone).toInstant());
          town.liveDay(day);
        }
        town.finish();
      }
      tally.reconcile(office.reports());
    }
    return findings(tally);
  }

  private Findings findings(RunTally tally) {
    Map<String, @Nullable Object> figures = new LinkedHashMap<>();
    figures.put("riders", riders);
    figures.put("days", days);
    figures.put("first_day", firstDay.toString());
    figures.put("seed", seed);
    figures.put("dwell_ms", conditions.dwellMs());
    figures.put("top_ups", conditions.topUps());
    for (Count count : Count.values()) {
      figures.put(count.name().toLowerCase(Locale.ROOT), tally.get(count));
    }
    if (!tally.gaps().isEmpty()) {
      figures.put("records_missing", tally.gaps());
    }
    figures.put("basis", "modelled");
    figures.put("chip", conditions.chip().name());
    figures.put("link", conditions.link().id());
    TapTimes times = tally.tapTimes;
    figures.put("pass_tap_ms", tenths(times.median(Outcome.PASS, Readiness.PREPARED)));
    figures.put("ride_tap_ms", tenths(times.median(Outcome.RIDE, Readiness.PREPARED)));
    figures.put("unprepared_pass_tap_ms", tenths(times.median(Outcome.PASS, Readiness.UNPREPARED)));
    figures.put("unprepared_ride_tap_ms", tenths(times.median(Outcome.RIDE, Readiness.UNPREPARED)));
    figures.put("refill_ms", tenths(times.refill()));
    figures.put("mean_tap_ms", tenths(times.mean()));
    figures.put("prepared_share", thousandths(times.preparedShare()));
    figures.put("pass_sale_ms", tenths(tally.medianPassSale()));
    // A rider buys for a week or more at once, so a week that has begun counts in full.
    double perRiderWeek = tally.deskSeconds() / riders / Math.ceil(days / 7.0);
    figures.put("desk_seconds_per_rider_week", tenths(perRiderWeek));
    figures.put("desk_hours_per_week_for_5000_riders", tenths(perRiderWeek * PILOT_RIDERS / 3600));
    figures.put("desk_share_for_rides", thousandths(tally.shareOfRideSales()));
    return new Findings(
        Arrays.stream(Count.values()).filter(Count::isFailure).mapToLong(tally::get).sum(),
        figures);
  }

  private static @Nullable Double tenths(OptionalDouble value) {
    return value.isPresent() ? tenths(value.getAsDouble()) : null;
  }

  private static double thousandths(double share) {
    return Math.round(share * 1000) / 1000.0;
  }

  private static double tenths(double value) {
    return Math.round(value * 10) / 10.0;
  }
}
