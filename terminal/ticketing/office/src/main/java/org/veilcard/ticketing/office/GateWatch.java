package org.veilcard.ticketing.office;

import static java.util.stream.Collectors.groupingBy;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.office.GateHealth.Ailment;
import org.veilcard.ticketing.office.GateHealth.Kind;
import org.veilcard.ticketing.office.Reports.Days;

/**
 * Judges the gates. A gate is judged by its latest taps, so that weeks of good ones do not hide a
 * fault of this morning, and a mended gate soon looks well again.
 */
public final class GateWatch {
  private static final int RECENT_DAYS = 28;
  private static final Duration SILENT = Duration.ofMinutes(10);
  private static final Duration SKEWED = Duration.ofMinutes(1);

  /** The short run shows a new fault soon, and the long one a fault that comes and goes. */
  private static final List<Integer> RUNS_OF_TAPS = List.of(200, 30);

  /** Fewer than this may be one rider's bad day. */
  private static final int TELLING = 10;

  private static final double TOO_MANY_TORN = 0.2;
  private static final double TOO_MANY_REFUSED = 0.4;
  private static final double TOO_MANY_RETRIED = 0.1;
  private static final int TAPS_NEXT_DOOR = 50;

  /** A row of the table of gates. */
  public record Registered(
      String name,
      String station,
      boolean revoked,
      boolean suspended,
      long lastSync,
      long backlog,
      long clockOffset) {}

  /** The taps of one gate in one hour. */
  public record Hour(
      String gate,
      LocalDate day,
      int hour,
      long taps,
      long opened,
      long torn,
      long held,
      long rides,
      long retried) {
    TapCounts counts() {
      return new TapCounts(taps, opened, torn, held, rides, retried);
    }

    boolean isAfter(Hour other) {
      return day.equals(other.day) ? hour > other.hour : day.isAfter(other.day);
    }
  }

  private final Database database;
  private final Clock clock;

  GateWatch(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** The gates as they are now, the ailing ones first. */
  public List<GateHealth> now() {
    LocalDate today = LocalDate.now(clock);
    return over(new Days(today.minusDays(RECENT_DAYS - 1), today));
  }

  /** The gates with their taps in these days, the ailing ones first. */
  public List<GateHealth> over(Days days) {
    Map<String, List<Hour>> hours =
        database
            .list(
                Hour.class,
                """
                SELECT gate, day, hour, COUNT(*) AS taps, SUM(held) AS held,
                  COUNT(*) FILTER (WHERE outcome IN ('PASS', 'RIDE', 'TRANSFER')) AS opened,
                  COUNT(*) FILTER (WHERE outcome = 'TORN') AS torn,
                  COUNT(*) FILTER (WHERE outcome = 'RIDE') AS rides,
                  COUNT(*) FILTER (WHERE outcome = 'RIDE' AND token IS NULL) AS retried
                FROM tap WHERE day BETWEEN ? AND ? GROUP BY gate, day, hour ORDER BY day DESC, hour DESC
                """,
                days.from().toString(),
                days.to().toString())
            .stream()
            .collect(groupingBy(Hour::gate));
    List<Registered> gates =
        database.list(
            Registered.class,
            """
            SELECT name, station, key_hash IS NULL AS revoked, suspended, last_sync, backlog, clock_offset
            FROM gate ORDER BY station, name
            """);
    Map<String, List<Registered>> byStation =
        gates.stream().collect(groupingBy(Registered::station));
    return gates.stream()
        .map(
            gate ->
                health(
                    gate,
                    hours.getOrDefault(gate.name(), List.of()),
                    byStation.getOrDefault(gate.station(), List.of()).stream()
                        .flatMap(each -> hours.getOrDefault(each.name(), List.of()).stream())
                        .toList()))
        .sorted(
            Comparator.comparing((GateHealth gate) -> !gate.ails())
                .thenComparing(GateHealth::revoked))
        .toList();
  }

  /**
   * @param own newest first
   */
  private GateHealth health(Registered gate, List<Hour> own, List<Hour> atStation) {
    Optional<Instant> lastSync =
        Optional.of(gate.lastSync()).filter(s -> s > 0).map(Instant::ofEpochSecond);
    boolean online =
        !gate.revoked()
            && lastSync.filter(time -> !time.plus(SILENT).isBefore(clock.instant())).isPresent();
    List<Ailment> ailments = new ArrayList<>();
    if (!gate.revoked()) {
      if (gate.suspended()) {
        ailments.add(new Ailment(Kind.SUSPENDED, "suspended"));
      } else if (lastSync.isEmpty()) {
        ailments.add(new Ailment(Kind.NEVER_SYNCED, "never synced"));
      } else if (!online) {
        ailments.add(new Ailment(Kind.OFFLINE, "offline for " + age(lastSync.get())));
      }
      ailments.addAll(ofTaps(own));
      if (online) {
        idleness(own, atStation).ifPresent(ailments::add);
      }
      if (online && Math.abs(gate.clockOffset()) > SKEWED.toSeconds()) {
        ailments.add(new Ailment(Kind.WRONG_CLOCK, "clock is wrong"));
      }
    }
    return new GateHealth(
        gate.name(),
        gate.station(),
        gate.revoked(),
        lastSync,
        online
            ? Optional.of(new GateHealth.Present(gate.backlog(), gate.clockOffset()))
            : Optional.empty(),
        latest(own, Long.MAX_VALUE),
        ailments);
  }

  private static List<Ailment> ofTaps(List<Hour> own) {
    List<TapCounts> runs = RUNS_OF_TAPS.stream().map(taps -> latest(own, taps)).toList();
    List<Ailment> found = new ArrayList<>();
    excess(runs, TapCounts::refused, TapCounts::taps, TOO_MANY_REFUSED)
        .ifPresent(share -> found.add(new Ailment(Kind.REFUSING, "refused " + share + " taps")));
    excess(runs, TapCounts::torn, TapCounts::taps, TOO_MANY_TORN)
        .ifPresent(share -> found.add(new Ailment(Kind.TEARING, "tore " + share + " taps")));
    // A gate that questions cards may do so now and then, so all its rides count too.
    List<TapCounts> withAll = List.of(runs.get(0), runs.get(1), latest(own, Long.MAX_VALUE));
    excess(withAll, TapCounts::retried, TapCounts::rides, TOO_MANY_RETRIED)
        .ifPresent(
            share ->
                found.add(new Ailment(Kind.RETRYING, "admitted " + share + " rides on a retry")));
    return found;
  }

  /** The first run in which the part is too large, as in "180 of its last 200". */
  private static Optional<String> excess(
      List<TapCounts> runs,
      ToLongFunction<TapCounts> part,
      ToLongFunction<TapCounts> whole,
      double share) {
    return runs.stream()
        .filter(
            run ->
                part.applyAsLong(run) >= TELLING
                    && part.applyAsLong(run) > share * whole.applyAsLong(run))
        .findFirst()
        .map(run -> part.applyAsLong(run) + " of its last " + whole.applyAsLong(run));
  }

  /** The newest hours, as many as it takes to have this many taps. */
  private static TapCounts latest(List<Hour> own, long taps) {
    TapCounts sum = TapCounts.NONE;
    for (int i = 0; i < own.size() && sum.taps() < taps; i++) {
      sum = sum.plus(own.get(i).counts());
    }
    return sum;
  }

  private static Optional<Ailment> idleness(List<Hour> own, List<Hour> atStation) {
    long since =
        atStation.stream()
            .filter(hour -> own.isEmpty() || hour.isAfter(own.get(0)))
            .mapToLong(Hour::taps)
            .sum();
    return since < TAPS_NEXT_DOOR
        ? Optional.empty()
        : Optional.of(new Ailment(Kind.IDLE, "no tap while its neighbours had " + since));
  }

  private String age(Instant time) {
    Duration age = Duration.between(time, clock.instant());
    if (age.toHours() < 2) {
      return age.toMinutes() + " minutes";
    }
    return age.toDays() < 2 ? age.toHours() + " hours" : age.toDays() + " days";
  }
}
