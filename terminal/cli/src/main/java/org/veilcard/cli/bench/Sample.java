package org.veilcard.cli.bench;

import java.util.List;
import org.veilcard.card.Exchange;
import org.veilcard.card.Timing;
import org.veilcard.cli.common.Text;
import org.veilcard.simulator.meter.Cost;

/**
 * One run of one operation. The cost and the writes are known only of a metered card.
 *
 * @param selectMs the time of selecting the application beforehand, which is not in the total
 */
record Sample(List<Apdu> apdus, double selectMs, Cost cost, long persistentWrites) {
  /** An exchange, without its contents. */
  record Apdu(String instruction, int commandBytes, int responseBytes, Timing timing) {
    static Apdu of(Exchange exchange) {
      byte[] command = exchange.command();
      return new Apdu(
          Text.hex(new byte[] {command[1]}),
          command.length,
          exchange.response().length,
          exchange.timing());
    }
  }

  double computationMs() {
    return apdus.stream().mapToDouble(apdu -> apdu.timing().computationMs()).sum();
  }

  double transferMs() {
    return apdus.stream().mapToDouble(apdu -> apdu.timing().transferMs()).sum();
  }

  double totalMs() {
    return computationMs() + transferMs();
  }

  int bytes() {
    return apdus.stream().mapToInt(apdu -> apdu.commandBytes() + apdu.responseBytes()).sum();
  }
}
