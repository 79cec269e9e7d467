package org.veilcard.ticketing.simulation;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.veilcard.card.LossCode;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.fares.Ticket;
import org.veilcard.ticketing.fares.TransferRule;
import org.veilcard.ticketing.gate.GateFolder;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.simulation.ReaderField.Mishap;
import org.veilcard.ticketing.simulation.RunTally.Count;
import org.veilcard.ticketing.sync.Briefing;
import org.veilcard.ticketing.sync.Outcome;

/** The days of a simulation: who travels when, who cheats, and which gates are cut off. */
final class SimulatedTown implements AutoCloseable {
  private static final int MAX_STATIONS = 8;
  private static final double OFFLINE = 0.15;
  private static final double PASS_HOLDERS = 0.6;
  private static final double WORKDAY_TRAVEL = 0.9;
  private static final double WEEKEND_TRAVEL = 0.3;
  private static final double OUTINGS = 0.08;
  private static final double LATE_RENEWALS = 0.3;
  private static final double PASSBACKS = 0.06;
  private static final double CHANGES = 0.15;
  private static final double INSPECTIONS = 0.05;

  /** A rider who changes lines enters again after this long: mostly, not always, within an hour. */
  private static final int LEAST_MINUTES_TO_CHANGE = 12;

  private static final int MOST_MINUTES_TO_CHANGE = 75;

  /** A rider without top-ups buys rides when fewer than a day's are left. */
  private static final int RIDES_FOR_A_DAY = 3;

  /** A loss and a forgery come once for so many riders a day, and on the first day in any case. */
  private static final double RIDERS_PER_INCIDENT = 150;

  /** An entry, or else an inspection on a line from that station. */
  private record Trip(Instant time, Commuter rider, Station station, boolean inspection) {}

  private final Office office;
  private final SimulatedClock clock;
  private final Random random;
  private final RunTally tally;
  private final Shop shop;
  private final boolean topUps;
  private final Journeys journeys;
  private final Map<Station, List<Post>> stations = new LinkedHashMap<>();
  private final List<Commuter> riders = new ArrayList<>();
  private final Set<LossCode> reported = new HashSet<>();

  SimulatedTown(
      Office office,
      SimulatedClock clock,
      Random random,
      RunTally tally,
      Shop shop,
      Conditions conditions) {
    this.office = office;
    this.clock = clock;
    this.random = random;
    this.tally = tally;
    this.shop = shop;
    topUps = conditions.topUps();
    List<TransferRule> transfers = office.tariff().transfers();
    journeys =
        new Journeys(
            clock, office.clock().getZone(), random, tally, transfers, conditions.dwellMs());
  }

  /** Puts two gates at each of a few stations at which some product is valid. */
  void buildGates(Path folder, URI address, int riderCount) {
    Tariff tariff = office.tariff();
    List<Station> candidates = new ArrayList<>(tariff.stations());
    candidates.removeIf(
        station -> tariff.products().stream().noneMatch(p -> p.area().covers(station)));
    Collections.shuffle(candidates, random);
    for (Station station :
        candidates.stream().limit(Math.min(MAX_STATIONS, riderCount + 1)).toList()) {
      List<Post> posts = new ArrayList<>();
      stations.put(station, posts);
      for (String side : List.of("a", "b")) {
        String name = "gate-" + stations.size() + side;
        posts.add(
            new Post(office.addGate(folder.resolve(name), name, station.id(), address, ""), clock));
      }
    }
  }

  /** The first rider gets a pass and the second rides, so that even a small run has both. */
  void enrol(int number) throws IOException {
    List<Product> all =
        office.tariff().products().stream().filter(p -> !served(p.area()).isEmpty()).toList();
    boolean wantsPass = number == 1 || (number > 2 && random.nextDouble() < PASS_HOLDERS);
    List<Product> fitting = all.stream().filter(product -> product.isPass() == wantsPass).toList();
    Product main = pick(fitting.isEmpty() ? all : fitting);
    List<Product> products = new ArrayList<>(List.of(main));
    if (main.isPass() && random.nextBoolean()) {
      all.stream()
          .filter(
              p ->
                  p.ticket().equals(new Ticket.Rides(1))
                      && p.category().isEmpty()
                      && !p.area().equals(main.area()))
          .findFirst()
          .ifPresent(products::add);
    }
    String id = "rider-%04d".formatted(number);
    office.riders().save(new Rider(id, "", main.category(), Rider.FOR_GOOD));
    List<Station> usual = served(main.area());
    Commuter rider = new Commuter(id, products, pick(usual), pick(usual), shop.newCard(id));
    riders.add(rider);
    shop.visit(rider);
  }

  /** Times each kind of tap on copies of the first cards with a pass and with only rides. */
  void timeTrialTaps(Path folder, URI address) throws IOException {
    for (boolean withPass : List.of(true, false)) {
      Optional<Commuter> rider =
          riders.stream().filter(each -> (each.wallet.pass != null) == withPass).findFirst();
      if (rider.isPresent()) {
        // The office never hears of this gate.
        Briefing briefing = office.briefing(rider.get().home.id());
        GateFolder gate = GateFolder.create(folder, "trial", address, "", briefing, () -> "none");
        tally.tapTimes.runTrial(rider.get().wallet.card, gate, clock.instant());
        PilotFiles.delete(folder);
      }
    }
  }

  /** Lives through the clock's day, which is that many after the first. */
  void liveDay(int day) throws IOException {
    LocalDate today = office.today();
    for (Commuter rider : riders) {
      if (comesToDesk(rider, day, today)) {
        shop.visit(rider);
      }
    }
    for (Post post : posts()) {
      post.online = random.nextDouble() >= OFFLINE;
      if (!post.online) {
        tally.add(Count.OFFLINE_GATE_DAYS);
      }
    }
    for (Trip trip : trips(today)) {
      clock.advanceTo(trip.time());
      RiderCard wallet = trip.rider().wallet;
      if (trip.inspection()) {
        journeys.inspect(wallet, gatesAt(trip.station()).get(0));
      } else if (enter(wallet, trip.station()).opens() && random.nextDouble() < PASSBACKS) {
        journeys.passBack(wallet, pick(gatesAt(trip.station())));
      }
    }
    clock.advanceTo(at(today, 22.5));
    for (int i = incidents(day); i > 0; i--) {
      forge();
    }
    for (int i = incidents(day); i > 0; i--) {
      lose(pick(riders));
    }
    syncAll();
  }

  private boolean comesToDesk(Commuter rider, int day, LocalDate today) {
    if (topUps && day > 0 && day % 7 == 0) {
      return true;
    }
    return rider.products.get(0).isPass()
        ? !rider.wallet.hasPassOn(today) && random.nextDouble() >= LATE_RENEWALS
        : !topUps && rider.wallet.rides < RIDES_FOR_A_DAY;
  }

  /** Brings every gate online, and checks every card. */
  void finish() throws IOException {
    posts().forEach(post -> post.online = true);
    syncAll();
    for (Commuter rider : riders) {
      shop.checkBalance(rider);
    }
  }

  private List<Trip> trips(LocalDate day) {
    boolean weekend = day.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0;
    List<Trip> trips = new ArrayList<>();
    for (Commuter rider : riders) {
      if (random.nextDouble() < (weekend ? WEEKEND_TRAVEL : WORKDAY_TRAVEL)) {
        Station back =
            random.nextDouble() < OUTINGS ? pick(List.copyOf(stations.keySet())) : rider.work;
        addJourney(trips, rider, at(day, around(weekend ? 11 : 8)), rider.home, rider.work);
        addJourney(trips, rider, at(day, around(17.5)), back, rider.home);
      } else if (random.nextDouble() < INSPECTIONS) {
        // This rider has boarded without passing a gate.
        trips.add(new Trip(at(day, around(12)), rider, rider.home, true));
      }
    }
    trips.sort(Comparator.comparing(Trip::time));
    return trips;
  }

  private void addJourney(
      List<Trip> trips, Commuter rider, Instant time, Station from, Station change) {
    trips.add(new Trip(time, rider, from, false));
    if (random.nextDouble() < INSPECTIONS) {
      trips.add(new Trip(time.plus(Duration.ofMinutes(5)), rider, from, true));
    }
    if (random.nextDouble() < CHANGES) {
      int minutes = random.nextInt(LEAST_MINUTES_TO_CHANGE, MOST_MINUTES_TO_CHANGE);
      trips.add(new Trip(time.plus(Duration.ofMinutes(minutes)), rider, change, false));
    }
  }

  /** A copy of a card follows its original through the station. No gate can tell. */
  private void forge() throws IOException {
    List<Commuter> withRides =
        riders.stream()
            .filter(rider -> rider.wallet.pass == null && rider.wallet.rides > 0)
            .toList();
    // Even a small run gets a ride that is spent twice.
    boolean anyCard = random.nextInt(4) == 0 && tally.get(Count.DOUBLE_SPENDS) > 0;
    Commuter rider = pick(anyCard || withRides.isEmpty() ? riders : withRides);
    RiderCard copy = rider.wallet.forge();
    try {
      // Without mishaps, as a ride that is admitted on a retry leaves no token to find again.
      Post post = pick(gatesAt(rider.home));
      journeys.travel(rider.wallet, post, post, Mishap.NONE);
      Outcome outcome = journeys.travel(copy, post, post, Mishap.NONE);
      if (outcome.opens()) {
        tally.add(Count.CLONES_ADMITTED);
      }
      if (outcome == Outcome.RIDE) {
        tally.add(Count.DOUBLE_SPENDS);
      }
    } finally {
      copy.card.close();
    }
  }

  /** The finder tries the card after the report, both before and after the gates have synced. */
  private void lose(Commuter rider) throws IOException {
    RiderCard lost = rider.wallet;
    tally.add(Count.LOST_CARDS);
    shop.replace(rider);
    reported.add(lost.lossCode);
    for (Station station : List.of(rider.work, rider.home)) {
      clock.advance(Duration.ofMinutes(15));
      // Both gates know as much, so that a retry at the other cannot change what is deserved.
      Post post = pick(gatesAt(station));
      if (journeys.travel(lost, post, post).opens()) {
        tally.add(Count.LOST_CARDS_ADMITTED_BEFORE_SYNC);
      }
      syncAll();
    }
  }

  private Outcome enter(RiderCard wallet, Station station) throws IOException {
    List<Post> posts = gatesAt(station);
    int side = random.nextInt(2);
    return journeys.travel(wallet, posts.get(side), posts.get(1 - side));
  }

  private int incidents(int day) {
    int count = (int) (riders.size() / RIDERS_PER_INCIDENT + random.nextDouble());
    return day == 0 ? Math.max(1, count) : count;
  }

  private void syncAll() throws IOException {
    for (Post post : posts()) {
      post.sync(reported);
    }
  }

  /** An hour of the day that lies within three of this one. */
  private double around(double hour) {
    return hour + Math.max(-3, Math.min(3, random.nextGaussian()));
  }

  private Instant at(LocalDate day, double hour) {
    return day.atTime(LocalTime.ofSecondOfDay((long) (hour * 3600)))
        .atZone(office.clock().getZone())
        .toInstant();
  }

  private List<Station> served(Area area) {
    return stations.keySet().stream().filter(area::covers).toList();
  }

  private List<Post> gatesAt(Station station) {
    return requireNonNull(stations.get(station));
  }

  private List<Post> posts() {
    return stations.values().stream().flatMap(List::stream).toList();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Override
  public void close() {
    posts().forEach(Post::close);
  }
}
