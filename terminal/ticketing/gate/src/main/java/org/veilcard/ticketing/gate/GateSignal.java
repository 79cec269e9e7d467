package org.veilcard.ticketing.gate;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import java.util.function.Consumer;
import org.veilcard.card.Transport;
import org.veilcard.ticketing.sync.Outcome;

/**
 * What a gate tells its barrier and its rider. It has no time, and nothing from the card.
 *
 * @param outcome a word for programs
 * @param message the same for people
 */
public record GateSignal(boolean open, String outcome, String message) {
  public static final GateSignal OPEN = new GateSignal(true, "open", "open");
  public static final GateSignal HOLD =
      new GateSignal(false, "hold", "hold the card on the reader");

  static GateSignal refusal(Outcome outcome) {
    return new GateSignal(false, outcome.name().toLowerCase(Locale.ROOT), outcome.message());
  }

  /** Serves one tap, and passes on each of its signals at the moment when it is due. */
  public static Outcome tap(FareGate gate, Transport card, Consumer<GateSignal> signals) {
    Outcome outcome = gate.tap(card, () -> signals.accept(OPEN), () -> signals.accept(HOLD));
    if (!outcome.opens()) {
      signals.accept(refusal(outcome));
    }
    return outcome;
  }

  public ObjectNode toJson() {
    return JsonNodeFactory.instance.objectNode().put("open", open).put("outcome", outcome);
  }

  /** The line that a barrier's controller reads. */
  public String line(boolean json) {
    return json ? toJson().toString() : message;
  }
}
