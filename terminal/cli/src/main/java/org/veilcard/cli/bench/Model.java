package org.veilcard.cli.bench;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.veilcard.card.Card;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.HolderCode;
import org.veilcard.cli.common.Connection;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.internal.CardSpec;
import org.veilcard.simulator.internal.VirtualCard;
import org.veilcard.simulator.internal.meter.Chip;
import org.veilcard.simulator.internal.meter.Link;
import org.veilcard.simulator.internal.meter.Meter;

/** Runs workloads under the meter, each on a new simulated card with the same randomness. */
record Model(CardSpec spec, Chip chip, Link link) {
  private static final long SEED = 2013;
  private static final String PIN = "1234";

  /** The default card for a chip's platform: on a contactless link if it is a Java Card. */
  static Model of(String chipName) {
    Chip chip = Chip.load(chipName);
    return chip.runsBytecode()
        ? new Model(CardSpec.of(Platform.JAVA_CARD), chip, Link.ISO14443_424)
        : new Model(CardSpec.of(Platform.MULTOS), chip, Link.CONTACT);
  }

  Model with(CardSpec other) {
    return new Model(other, chip, link);
  }

  Model with(Link other) {
    return new Model(spec, chip, other);
  }

  Results run(Workload workload) throws IOException {
    return run(List.of(workload), card -> new Connection(card, card));
  }

  /** {@code connect} may put a trace around each card. */
  Results run(List<Workload> workloads, Function<VirtualCard, Connection> connect)
      throws IOException {
    Results results = Results.modelled(new Meter(chip, link), spec.unprotected());
    for (Workload workload : workloads) {
      try (VirtualCard card = VirtualCard.blank(spec)) {
        card.priceAs(chip, link);
        card.machine().seedRandom(SEED);
        Probe probe = new Probe(connect.apply(card));
        boolean gates = workload.showings().contains(Step.TAP);
        Run.Operator operator = gates ? operatorCard(probe.present()) : openCard(probe.present());
        new Run(probe, operator, workload, results).perform();
      }
    }
    return results;
  }

  private static Run.Operator openCard(Card blank) throws IOException {
    blank.personalise(PIN, PIN);
    return card -> card.verifyPin(PIN);
  }

  private static Run.Operator operatorCard(Card blank) throws IOException {
    DeskKeys keys = DeskKeys.generate();
    blank.personalise(PIN, PIN, keys, HolderCode.generate());
    return new Run.Operator() {
      @Override
      public void unlock(Card card) throws IOException {
        card.openDesk(keys);
      }

      @Override
      public void openGate(Card card) throws IOException {
        card.openGate(keys.gateKeys());
      }
    };
  }
}
