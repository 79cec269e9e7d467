package org.veilcard.simulator.internal.javacard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HexFormat;
import javax.smartcardio.CommandAPDU;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.simulator.meter.WorkTally;

/** A selected, lenient card with a sample applet, spoken to in hexadecimal. */
final class SampleCard {
  static final HexFormat HEX = HexFormat.of().withUpperCase();

  final JavaCardMachine machine;
  final SimulatedCard card;

  /** The work of the latest command. */
  final WorkTally work = new WorkTally();

  SampleCard(Class<?> applet, Quirk... quirks) throws IOException {
    CardSpec spec = CardSpec.of(Platform.JAVA_CARD).with(quirks).with(Quirk.LENIENT);
    machine = new JavaCardMachine(spec, applet.getName());
    card = SimulatedCard.around(machine, spec);
    card.observe(work);
    select();
  }

  void select() throws IOException {
    assertThat(send(CardRuntime.selectCommand())).isEqualTo("9000");
  }

  void presentAgain() throws IOException {
    card.reset();
    select();
  }

  String send(byte[] command) throws IOException {
    work.clear();
    return HEX.formatHex(card.transmit(command).response());
  }

  String send(String command) throws IOException {
    return send(HEX.parseHex(command));
  }

  String send(int ins, int p1, byte... data) throws IOException {
    return send(new CommandAPDU(0x80, ins, p1, 0, data, 256).getBytes());
  }

  static String ok(byte[] data) {
    return HEX.formatHex(data) + "9000";
  }
}
