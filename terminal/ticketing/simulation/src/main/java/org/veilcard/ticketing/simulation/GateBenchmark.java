package org.veilcard.ticketing.simulation;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.veilcard.card.Exchange;
import org.veilcard.card.LossCode;
import org.veilcard.card.Transport;
import org.veilcard.card.wire.Instruction;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.gate.FareGate;
import org.veilcard.ticketing.gate.GateFolder;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.setup.Pilot;
import org.veilcard.ticketing.sync.Briefing;
import org.veilcard.ticketing.sync.Outcome;

/**
 * Measures the gate's own computer, from the card's proof to "open": decrypting, verifying, looking
 * through the reported cards, journalling, and acknowledging. The card's part is left out.
 *
 * @param taps how many of each ticket
 * @param reported how many cards the gate knows to be lost
 */
public record GateBenchmark(int taps, int reported) {
  private static final int MAX_TAPS = 10_000;
  private static final int MAX_REPORTED = 100_000;

  /** The gate never syncs. */
  private static final URI NO_OFFICE = URI.create("http://127.0.0.1/");

  /**
   * What one kind of ticket costs the gate, in milliseconds.
   *
   * @param cpuMs the median CPU time of the gate's thread
   * @param elapsedMs the median by the clock, which adds the wait for the disk
   * @param firstCpuMs the first tap's, before Java has compiled anything
   */
  public record GateCost(Outcome ticket, double cpuMs, double elapsedMs, double firstCpuMs) {}

  public GateBenchmark {
    if (taps < 1 || taps > MAX_TAPS || reported < 0 || reported > MAX_REPORTED) {
      throw new PilotException(
          "Time 1 to " + MAX_TAPS + " taps, with 0 to " + MAX_REPORTED + " reported cards.");
    }
  }

  /** Times a pass and a ride, as far as the tariff has them. The folder must be new. */
  public List<GateCost> run(Pilot pilot, Path folder) throws IOException {
    PilotFiles.createFolder(folder);
    List<GateCost> costs = new ArrayList<>();
    try (Database database = Database.sqlite(folder.resolve(Simulation.DATABASE))) {
      Office office = new Office(pilot.forTrial(), database, new SimulatedClock(Instant.now()));
      try (Shop shop =
          new Shop(
              office, new Random(1), new RunTally(), Optional.empty(), Conditions.of(0, false))) {
        for (boolean pass : List.of(true, false)) {
          Optional<Product> product =
              office.tariff().products().stream().filter(p -> p.isPass() == pass).findFirst();
          if (product.isPresent()) {
            costs.add(time(office, buyer(office, shop, product.get()), folder));
          }
        }
      }
    }
    return costs;
  }

  private static Commuter buyer(Office office, Shop shop, Product product) throws IOException {
    String id = product.isPass() ? "pass" : "rides";
    Station station =
        office.tariff().stations().stream()
            .filter(product.area()::covers)
            .findFirst()
            .orElseThrow(() -> new PilotException(product.id() + " is valid at no station."));
    office.riders().save(new Rider(id, "", product.category(), Rider.FOR_GOOD));
    Commuter rider = new Commuter(id, List.of(product), station, station, shop.newCard(id));
    shop.restockAside(rider);
    return rider;
  }

  private GateCost time(Office office, Commuter rider, Path folder) throws IOException {
    List<String> lost = Stream.generate(() -> LossCode.generate().text()).limit(reported).toList();
    Briefing briefing = office.briefing(rider.home.id()).withLostCodes(lost);
    GateFolder files =
        GateFolder.create(folder.resolve(rider.id), "bench", NO_OFFICE, "", briefing, () -> "none");
    List<Stopwatch> watches = new ArrayList<>();
    Outcome outcome = Outcome.TORN;
    try (FareGate gate = new FareGate(files, office.clock())) {
      while (watches.size() < taps) {
        // A gate keeps no token, so copies of one card are as good to it as new riders.
        try (SimulatedCard card = rider.wallet.card.copy()) {
          Stopwatch watch = new Stopwatch(card);
          outcome = gate.tap(watch, watch::stop, () -> {});
          watches.add(watch);
        }
        if (!outcome.opens()) {
          throw new PilotException("The gate stayed shut: " + outcome.message() + ".");
        }
      }
    }
    return new GateCost(
        outcome,
        medianMs(watches, watch -> watch.cpuNanos),
        medianMs(watches, watch -> watch.elapsedNanos),
        medianMs(watches.subList(0, 1), watch -> watch.cpuNanos));
  }

  private static double medianMs(List<Stopwatch> watches, ToDoubleFunction<Stopwatch> nanos) {
    double[] sorted = watches.stream().mapToDouble(nanos).sorted().toArray();
    return sorted[sorted.length / 2] / 1e6;
  }

  /** Runs from the reply to ENTER until the gate opens, except while the card works. */
  private static final class Stopwatch implements Transport {
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final SimulatedCard card;
    private boolean running;
    private long cpuNanos;
    private long elapsedNanos;

    Stopwatch(SimulatedCard card) {
      this.card = card;
    }

    @Override
    public Exchange transmit(byte[] command) throws IOException {
      boolean counts = running || Byte.toUnsignedInt(command[1]) == Instruction.ENTER.ins();
      stop();
      Exchange exchange = card.transmit(command);
      if (counts) {
        running = true;
        cpuNanos -= threads.getCurrentThreadCpuTime();
        elapsedNanos -= System.nanoTime();
      }
      return exchange;
    }

    void stop() {
      if (running) {
        running = false;
        cpuNanos += threads.getCurrentThreadCpuTime();
        elapsedNanos += System.nanoTime();
      }
    }

    @Override
    public boolean carriesExtendedLength() {
      return card.carriesExtendedLength();
    }

    /** The card stays with its owner. */
    @Override
    public void close() {}
  }
}
