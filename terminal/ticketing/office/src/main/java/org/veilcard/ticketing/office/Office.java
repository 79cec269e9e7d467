package org.veilcard.ticketing.office;

import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.database.DatabaseMove;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.gate.GateFolder;
import org.veilcard.ticketing.setup.Pilot;
import org.veilcard.ticketing.sync.Briefing;

/** The back office: a pilot's settings and its database. Any number may share a PostgreSQL one. */
public final class Office {
  private final Pilot pilot;
  private final Database database;
  private final Clock clock;
  private final Tariffs tariffs;

  public Office(Pilot pilot, Database database, InstantSource time) {
    this.pilot = pilot;
    this.database = database;
    clock = time.withZone(pilot.settings().timeZone());
    tariffs = new Tariffs(database, pilot.tariffFolder(), clock);
  }

  /** This office as a machine with another clock sees it. */
  public Office withClock(InstantSource time) {
    return new Office(pilot, database, time);
  }

  public Pilot pilot() {
    return pilot;
  }

  /** The time in the operator's zone. */
  public Clock clock() {
    return clock;
  }

  public LocalDate today() {
    return LocalDate.now(clock);
  }

  /** Whether the pilot has moved to PostgreSQL since this office opened its file. */
  public boolean hasMoved() {
    return DatabaseMove.isClosed(database);
  }

  public Staff staff() {
    return new Staff(database, clock);
  }

  public Gates gates() {
    return new Gates(database, clock);
  }

  public Riders riders() {
    return new Riders(database);
  }

  public Cards cards() {
    return new Cards(database);
  }

  public RiderData riderData() {
    return new RiderData(this, database);
  }

  public RemovedRides removedRides() {
    return new RemovedRides(database);
  }

  public Shifts shifts() {
    return new Shifts(database, clock);
  }

  public Trail trail() {
    return new Trail(database, clock);
  }

  public Seasons seasons() {
    return new Seasons(pilot, database, clock);
  }

  public OtherClocks otherClocks() {
    return new OtherClocks(database, clock);
  }

  public Recovery recovery() {
    return new Recovery(this, database);
  }

  /** Runs work on the database as one transaction. */
  public void inOneStep(Runnable work) {
    database.inOneStep(h -> work.run());
  }

  public Sales sales() {
    return new Sales(database, clock);
  }

  public Reports reports() {
    return new Reports(database);
  }

  public GateWatch gateWatch() {
    return new GateWatch(database, clock);
  }

  public Batches batches() {
    return new Batches(database);
  }

  public Tariffs tariffs() {
    return tariffs;
  }

  /** The tariff in force, which is the same for all instances. */
  public Tariff tariff() {
    return tariffs.inForce();
  }

  /** Registers a gate, and writes the folder that goes onto its computer. */
  public GateFolder addGate(
      Path folder, String name, String stationId, URI address, String certificate) {
    Station station = tariff().station(stationId);
    return GateFolder.create(
        folder, name, address, certificate, briefing(stationId), () -> gates().add(name, station));
  }

  public Briefing briefing(String stationId) {
    Tariff tariff = tariff();
    Station station =
        tariff.findStation(stationId).orElse(new Station(stationId, stationId, List.of()));
    return new Briefing(
        station,
        clock.getZone(),
        areas(tariff, station, true),
        areas(tariff, station, false),
        tariff.transfersAt(station),
        seasons().forGates(otherClocks().agreedDay()),
        pilot.gateKeyFiles(),
        riders().lostCodes());
  }

  /**
   * Areas that were sold come first, and stay valid when their product is withdrawn. Among them the
   * smallest comes first, so that a rider keeps the ride that is good in more places.
   */
  private List<Area> areas(Tariff tariff, Station station, boolean passes) {
    Comparator<Area> bySize =
        Comparator.comparingInt(
            area -> area.zones().isEmpty() ? Integer.MAX_VALUE : area.zones().size());
    return Stream.concat(
            sales().areasSold(passes, otherClocks().agreedDay()).stream().sorted(bySize),
            tariff.products().stream()
                .filter(p -> p.isPass() == passes)
                .map(Product::area)
                .sorted(bySize))
        .filter(area -> area.covers(station))
        .distinct()
        .toList();
  }
}
