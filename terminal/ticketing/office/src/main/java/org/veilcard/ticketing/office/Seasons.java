package org.veilcard.ticketing.office;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Progress;
import org.veilcard.credentials.Scheme;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Season;
import org.veilcard.ticketing.setup.Pilot;
import org.veilcard.ticketing.sync.Briefing;

/**
 * The seasons of keys. Private keys are in the pilot's folder, of which each desk may have a copy.
 * The database has the public side of every season that any copy has had, and so shows which copy
 * is out of date.
 */
public final class Seasons {
  /** A season as the database has it. The keys are the JSON that gates get. */
  public record Published(int number, String fingerprint, LocalDate lastDay, String publicKeys) {}

  /** A season's row, without its long keys. */
  public record Listed(int number, String fingerprint, LocalDate lastDay) {}

  /** The paid tickets that would be cut short by ending the old keys early. */
  public record Casualties(long passes, long rideSales, long riders) {}

  private final Pilot pilot;
  private final Database database;
  private final Clock clock;

  Seasons(Pilot pilot, Database database, Clock clock) {
    this.pilot = pilot;
    this.database = database;
    this.clock = clock;
  }

  /** The seasons whose private keys this folder has, oldest first. */
  public List<Season> atHand() {
    Map<Integer, Listed> listed = listed();
    List<Season> seasons = new ArrayList<>();
    for (Season season : pilot.settings().seasons()) {
      Listed row = listed.get(season.number());
      if (row != null && row.fingerprint().equals(pilot.fingerprint(season))) {
        seasons.add(season.endingBy(row.lastDay()));
      }
    }
    return seasons;
  }

  /** The season under which desks issue. */
  public Season newest() {
    return get(Collections.max(listed().keySet()));
  }

  public Season get(int number) {
    return atHand().stream()
        .filter(season -> season.number() == number)
        .findFirst()
        .orElseThrow(
            () ->
                new PilotException(
                    "This copy of the pilot's folder lacks the keys of season %d. Copy it again from where they were made; if they are lost, run: veilcard pilot rotate %s issuer"
                        .formatted(number, pilot.folder())));
  }

  /** The scheme of the passes that desks issue. */
  public Scheme passScheme() {
    return passIssuer(newest()).scheme();
  }

  public Issuer passIssuer(Season season) {
    return pilot.passIssuer(season);
  }

  public Issuer rideIssuer(Season season, Area area) {
    return pilot
        .rideIssuer(season, area)
        .takingTurnsThrough(database.turns("rides-" + season.number()))
        .countingSalesIn(this::countSignature);
  }

  private long countSignature(String sale) {
    return database
        .column(
            Long.class,
            """
            INSERT INTO signed_rides VALUES (?, 1)
            ON CONFLICT (sale) DO UPDATE SET tally = signed_rides.tally + 1 RETURNING tally
            """,
            sale)
        .get(0);
  }

  /** The seasons that had not ended before a day, oldest first. */
  List<Published> published(LocalDate day) {
    listed();
    return database.list(
        Published.class,
        "SELECT * FROM season WHERE last_day >= ? ORDER BY number",
        day.toString());
  }

  /** The same, as gates get them. */
  List<Briefing.SeasonKeys> forGates(LocalDate day) {
    List<Briefing.SeasonKeys> seasons = new ArrayList<>();
    for (Published row : published(day)) {
      Briefing.SeasonKeys keys =
          PilotFiles.decode(
              "Season " + row.number(),
              row.publicKeys().getBytes(UTF_8),
              Briefing.SeasonKeys.class);
      seasons.add(
          new Briefing.SeasonKeys(
              keys.season().endingBy(row.lastDay()), keys.pass(), keys.rides()));
    }
    return seasons;
  }

  /** Enters what the folder knows and the database does not, and returns the database's rows. */
  private Map<Integer, Listed> listed() {
    Map<Integer, Listed> rows = rows();
    boolean changed = false;
    for (Season season : pilot.settings().seasons()) {
      Listed row = rows.get(season.number());
      if (row == null || season.lastDay().isBefore(row.lastDay())) {
        changed |= merge(describe(season));
      }
    }
    return changed ? rows() : rows;
  }

  private Map<Integer, Listed> rows() {
    return database.list(Listed.class, "SELECT number, fingerprint, last_day FROM season").stream()
        .collect(Collectors.toMap(Listed::number, row -> row));
  }

  private Published describe(Season season) {
    String keys = new String(PilotFiles.encode(pilot.publicKeys(season)), UTF_8);
    return new Published(season.number(), pilot.fingerprint(season), season.lastDay(), keys);
  }

  /** Adds a season or brings its end forward, and tells whether that changed anything. */
  boolean merge(Published season) {
    return database.change(
        """
        INSERT INTO season VALUES (?, ?, ?, ?) ON CONFLICT (number) DO UPDATE
        SET last_day = excluded.last_day
        WHERE season.fingerprint = excluded.fingerprint AND excluded.last_day < season.last_day
        """,
        season.number(),
        season.fingerprint(),
        season.lastDay().toString(),
        season.publicKeys());
  }

  /** What would be cut short if every present season ended on this day. */
  public Casualties casualtiesOf(LocalDate oldUntil) {
    listed();
    return database
        .find(
            Casualties.class,
            """
            SELECT COUNT(*) FILTER (WHERE rides = 0) AS passes, COUNT(*) FILTER (WHERE rides > 0) AS ride_sales,
              COUNT(DISTINCT rider) AS riders
            FROM sale WHERE expiry > ? AND expiry >= ? AND product <> ?
            AND NOT EXISTS (SELECT 1 FROM correction WHERE correction.sale = sale.reference)
            """,
            oldUntil.toString(),
            LocalDate.now(clock).toString(),
            Sale.REISSUE)
        .orElseThrow();
  }

  /**
   * Makes new issuer keys.
   *
   * @param chosen the scheme of passes; it holds for later seasons too, as the cards stay the same
   * @param until the new season lasts at least to the end of this day's year
   * @param oldUntil every older season ends by this day
   */
  public Season start(
      Optional<Scheme> chosen, LocalDate until, LocalDate oldUntil, Progress progress) {
    return pilot.whileRotating(
        () -> {
          Collection<Listed> older = listed().values();
          // Passes move to the new keys, so these must last as long as any that a pass was sold
          // under.
          LocalDate needed =
              Stream.concat(
                      Stream.of(until),
                      pilot.settings().seasons().stream().map(Season::ridesExpire))
                  .max(Comparator.naturalOrder())
                  .orElseThrow();
          int number = older.stream().mapToInt(Listed::number).max().orElseThrow() + 1;
          Season season = Season.starting(number, LocalDate.now(clock)).lastingTo(needed);
          Scheme scheme =
              chosen
                  .or(() -> database.setting(Pilot.CHOSEN_SCHEME).map(Scheme::parse))
                  .orElse(Pilot.DEFAULT_SCHEME);
          pilot.makeKeys(season, scheme, pilot.settings().demoKeys(), progress);
          // The database decides between two copies of the folder that rotate at once.
          if (!merge(describe(season))) {
            throw new PilotException(
                "Season %d has just been started in another copy of the pilot's folder. Copy that one here."
                    .formatted(number));
          }
          pilot.addSeason(season, oldUntil);
          chosen.ifPresent(choice -> database.set(Pilot.CHOSEN_SCHEME, choice.toString()));
          older.stream()
              .filter(row -> oldUntil.isBefore(row.lastDay()))
              .forEach(row -> merge(new Published(row.number(), row.fingerprint(), oldUntil, "")));
          return season;
        });
  }
}
