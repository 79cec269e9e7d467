package org.veilcard.ticketing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.veilcard.ticketing.office.Gates;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.sync.Outcome;
import org.veilcard.ticketing.sync.TapRecord;
import org.veilcard.ticketing.sync.Upload;

/** Journals without cards: each call is one sync of taps that were made just now. */
public final class MadeUpTaps {
  private final Office office;
  private final Map<String, Gates.Known> gates = new HashMap<>();
  private Gates.Known gate;
  private long number;

  public MadeUpTaps(Office office) {
    this.office = office;
  }

  /** Turns to a gate, which is registered at its first mention. */
  public MadeUpTaps at(String name, String station) {
    gate =
        gates.computeIfAbsent(
            name,
            key ->
                office
                    .gates()
                    .authenticate(office.gates().add(name, office.tariff().station(station)))
                    .orElseThrow());
    return this;
  }

  public MadeUpTaps add(int count, Outcome outcome) {
    return sync(count, outcome, () -> outcome == Outcome.RIDE ? Secrets.random(16) : "");
  }

  /** Rides with this token; an empty one is that of a ride admitted on a retry. */
  public MadeUpTaps rides(int count, String token) {
    return sync(count, Outcome.RIDE, () -> token);
  }

  private MadeUpTaps sync(int count, Outcome outcome, Supplier<String> token) {
    long now = office.clock().instant().getEpochSecond();
    List<TapRecord> taps =
        Stream.generate(
                () -> new TapRecord(1, ++number, (int) (now / 60), outcome, false, token.get()))
            .limit(count)
            .toList();
    office.gates().merge(gate, new Upload(now, 0, taps));
    return this;
  }
}
