package org.veilcard.bench.timing;

import java.io.IOException;
import org.veilcard.card.Card;
import org.veilcard.card.GateKeys;

/** Stands by a card during a benchmark: holds its secrets, and decides what a failure means. */
public interface Attendant {
  /** Something that a card does, and that adds its sample to a row. */
  interface Operation {
    void run(TimedRow row) throws IOException;
  }

  /** Gains the right to issue and prepare. */
  void unlock(Card card) throws IOException;

  /** What a gate needs for this card. */
  GateKeys gateKeys();

  /** Runs an operation, and says whether it succeeded. */
  boolean attempt(TimedRow row, Operation operation) throws IOException;
}
