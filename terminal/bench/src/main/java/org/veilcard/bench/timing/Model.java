package org.veilcard.bench.timing;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Card;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.GateKeys;
import org.veilcard.card.HolderCode;
import org.veilcard.card.Transport;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.simulator.meter.Chip;
import org.veilcard.simulator.meter.Meter;
import org.veilcard.simulator.meter.ReaderLink;

/** Runs plans under the meter, each on a new simulated card with the same randomness. */
public record Model(CardSpec spec, Chip chip, ReaderLink link) {
  private static final long SEED = 2013;
  private static final String PIN = "1234";

  /** The default card for a chip's platform, on the chip's usual link. */
  public static Model of(String chipName) {
    return of(Chip.load(chipName));
  }

  public static Model of(Chip chip) {
    Platform platform = chip.runsBytecode() ? Platform.JAVA_CARD : Platform.MULTOS;
    return new Model(CardSpec.of(platform), chip, chip.usualLink());
  }

  public Model with(CardSpec other) {
    return new Model(other, chip, link);
  }

  public Model with(ReaderLink other) {
    return new Model(spec, chip, other);
  }

  /** The schemes that this card has: those of its profile that pass the self-test. */
  public Set<Scheme> schemes() throws IOException {
    return Lookalike.infoOf(spec).schemes();
  }

  public Results run(Plan plan) throws IOException {
    return run(List.of(plan), UnaryOperator.identity());
  }

  /** {@code tracer} may put a trace around each card. */
  public Results run(List<? extends Plan> plans, UnaryOperator<Transport> tracer)
      throws IOException {
    Results results = Results.modelled(new Meter(chip, link), spec);
    for (Plan plan : plans) {
      try (SimulatedCard card = SimulatedCard.blank(spec)) {
        card.priceAs(chip, link);
        card.machine().seedRandom(SEED);
        Probe probe = new Probe(card, tracer);
        DeskKeys keys = plan.usesGate() ? Fleet.KEYS : null;
        if (keys == null) {
          probe.present().personalise(PIN, PIN);
        } else {
          probe.present().personalise(PIN, PIN, keys, HolderCode.generate());
        }
        plan.perform(probe, new Owner(card, keys), results);
      }
    }
    return results;
  }

  /** Made on first use, and once, since that takes a search for primes. */
  private static final class Fleet {
    static final DeskKeys KEYS = DeskKeys.generate();
  }

  /** The operator of a card with these keys, or without keys the user of an open card. */
  private record Owner(SimulatedCard simulated, @Nullable DeskKeys keys) implements Attendant {
    @Override
    public void unlock(Card card) throws IOException {
      if (keys != null) {
        card.openDesk(keys);
      }
      card.verifyPin(PIN);
    }

    @Override
    public GateKeys gateKeys() {
      return Objects.requireNonNull(keys).gateKeys();
    }

    /** A seed for each row makes its figure independent of which others were asked for. */
    @Override
    public boolean attempt(TimedRow row, Attendant.Operation operation) throws IOException {
      TimedRow.Key key = row.key();
      simulated.machine().seedRandom(Objects.hash(SEED, key.step().name(), key.disclosed()));
      operation.run(row);
      return true;
    }
  }
}
