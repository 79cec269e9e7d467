package org.veilcard.cli.common;

import java.util.Locale;
import java.util.Map;
import org.veilcard.card.Timing;
import org.veilcard.card.Transcript;
import org.veilcard.card.Transport;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.simulator.meter.Meter;

/** An operation's time on a card, never without the label that says where the figure comes from. */
public record CardTime(Transcript transcript, Transport card) {
  public Map<String, Object> json() {
    Timing timing = transcript.timing();
    Map<String, Object> json =
        Text.object(
            "basis", timing.basis().name().toLowerCase(Locale.ROOT),
            "total_ms", rounded(timing.totalMs()),
            "computation_ms", rounded(timing.computationMs()),
            "transfer_ms", rounded(timing.transferMs()),
            "apdus", transcript.exchanges().size(),
            "bytes", transcript.bytes());
    if (card instanceof SimulatedCard simulated) {
      json.put("chip", simulated.meter().chip().name());
      json.put("link", simulated.meter().link().id());
    }
    return json;
  }

  /**
   * Such as {@code 212 ms modelled (j3r180, 424 kbit/s): 170 computation, 42 transfer, 2 APDUs}.
   */
  public String text() {
    Timing timing = transcript.timing();
    return String.format(
        Locale.ROOT,
        "%,.0f ms %s: %,.0f computation, %,.0f transfer, %s",
        timing.totalMs(),
        label(timing.basis()),
        timing.computationMs(),
        timing.transferMs(),
        Text.count(transcript.exchanges().size(), "APDU"));
  }

  private String label(Timing.Basis basis) {
    return switch (basis) {
      case MEASURED -> "measured";
      case SIMULATOR -> "simulator time, which describes no chip";
      case MODELLED ->
          "modelled" + (card instanceof SimulatedCard simulated ? model(simulated.meter()) : "");
    };
  }

  private static String model(Meter meter) {
    return " (%s, %s%s)"
        .formatted(
            meter.chip().name(), meter.link().id(), meter.link().contactless() ? " kbit/s" : "");
  }

  private static double rounded(double ms) {
    return Math.round(ms * 1000) / 1000.0;
  }
}
