package org.veilcard.bench.timing;

import java.util.HexFormat;
import java.util.List;
import org.veilcard.card.Exchange;
import org.veilcard.card.Timing;
import org.veilcard.simulator.meter.Cost;

/**
 * One run of one operation. The cost and the writes are known only of a metered card.
 *
 * @param selectMs the time of selecting the application beforehand, which is not in the total
 */
public record Sample(List<Apdu> apdus, double selectMs, Cost cost, long persistentWrites) {
  /** An exchange, without its contents. */
  public record Apdu(String instruction, int commandBytes, int responseBytes, Timing timing) {
    static Apdu of(Exchange exchange) {
      byte[] command = exchange.command();
      return new Apdu(
          HexFormat.of().withUpperCase().toHexDigits(command[1]),
          command.length,
          exchange.response().length,
          exchange.timing());
    }
  }

  public double computationMs() {
    return apdus.stream().mapToDouble(apdu -> apdu.timing().computationMs()).sum();
  }

  public double transferMs() {
    return apdus.stream().mapToDouble(apdu -> apdu.timing().transferMs()).sum();
  }

  public double totalMs() {
    return computationMs() + transferMs();
  }

  public int bytes() {
    return apdus.stream().mapToInt(apdu -> apdu.commandBytes() + apdu.responseBytes()).sum();
  }
}
