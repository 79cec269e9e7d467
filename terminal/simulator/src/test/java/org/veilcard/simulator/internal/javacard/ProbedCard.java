package org.veilcard.simulator.internal.javacard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.applet.ArithmeticProbe.BLOCK;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import javax.smartcardio.CommandAPDU;
import org.bouncycastle.util.BigIntegers;
import org.veilcard.applet.ArithmeticProbe;
import org.veilcard.simulator.Quirk;

/** The applet's arithmetic on a simulated chip, spoken to in numbers. */
final class ProbedCard {
  private final SampleCard card;

  ProbedCard(Quirk... quirks) throws IOException {
    card = new SampleCard(ArithmeticProbe.class, quirks);
    run(ArithmeticProbe.CHOOSE_ROUTES, 0, 0);
  }

  /** Returns what the operation counted. */
  Map<String, Long> run(byte operation, int length, int other) throws IOException {
    send(operation, 0, 0, shorts(length, other));
    return card.card.lastCost().counts();
  }

  void write(byte buffer, int length, BigInteger number) throws IOException {
    write(buffer, 0, length, number);
  }

  void write(byte buffer, int offset, int length, BigInteger number) throws IOException {
    byte[] bytes = BigIntegers.asUnsignedByteArray(length, number);
    for (int done = 0; done < length; done += BLOCK) {
      byte[] block = Arrays.copyOfRange(bytes, done, Math.min(length, done + BLOCK));
      send(ArithmeticProbe.WRITE, buffer, (offset + done) / BLOCK, block);
    }
  }

  BigInteger read(byte buffer, int offset, int length) throws IOException {
    var bytes = new ByteArrayOutputStream();
    for (int done = 0; done < length; done += BLOCK) {
      byte[] wanted = shorts(Math.min(BLOCK, length - done), 0);
      bytes.writeBytes(send(ArithmeticProbe.READ, buffer, (offset + done) / BLOCK, wanted));
    }
    return new BigInteger(1, bytes.toByteArray());
  }

  private byte[] send(byte instruction, int p1, int p2, byte[] data) throws IOException {
    String reply = card.send(new CommandAPDU(0x80, instruction, p1, p2, data, 256).getBytes());
    assertThat(reply).as(() -> String.valueOf(card.machine.lastFault())).endsWith("9000");
    return SampleCard.HEX.parseHex(reply, 0, reply.length() - 4);
  }

  private static byte[] shorts(int first, int second) {
    return ByteBuffer.allocate(4).putShort((short) first).putShort((short) second).array();
  }
}
