package org.veilcard.conformance.differential;

import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.veilcard.card.Exchange;
import org.veilcard.card.Timing;
import org.veilcard.card.Transport;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.card.wire.WireReply;
import org.veilcard.simulator.spi.CommandApdu;

/**
 * Spoils some commands before they are protected. To the library it poses as an open card, so that
 * the library's issuances and showings pass through it in any role.
 */
final class Saboteur implements Transport {
  /** An open card with every scheme and feature, and the proofs that both cards have. */
  private static final WireReply POSE =
      new WireReply(
          HexFormat.of().parseHex("6F15840AF05645494C4341524401A5070101010F0F0003"), 0x9000);

  private static final int[] CLASSES = {0x00, 0x80, 0x0C, 0x8C, 0x01, 0x84, 0x88, 0xA0};

  private final Terminal terminal;
  private final Random dice;
  private int percent;

  Saboteur(Terminal terminal, Random dice) {
    this.terminal = terminal;
    this.dice = dice;
  }

  /** Sets how many commands in a hundred are spoilt. */
  void setRate(int inHundred) {
    percent = inHundred;
  }

  WireReply send(WireCommand command) throws IOException {
    if (dice.nextInt(100) >= percent) {
      return terminal.send(command, "");
    }
    int kind = dice.nextInt(12);
    return terminal.send(
        kind < 5 ? withOtherHeader(command, kind) : withOtherData(command, kind),
        ", spoilt " + kind);
  }

  private WireCommand withOtherHeader(WireCommand command, int kind) {
    int cla = kind == 0 ? CLASSES[dice.nextInt(CLASSES.length)] : command.cla();
    int ins = kind == 1 ? 0x10 + 2 * dice.nextInt(0x2D) : command.ins();
    int p1 = kind == 2 ? 1 : 0;
    int p2 = kind >= 3 ? dice.nextInt(10) : command.p2();
    WireCommand spoilt = new WireCommand(cla, ins, p1, p2, command.data());
    // Only the Java Card has SD-JWT, so only it knows this instruction.
    return Instruction.DOCUMENT.matches(spoilt) ? command : spoilt;
  }

  private WireCommand withOtherData(WireCommand command, int kind) {
    byte[] data = command.data().clone();
    switch (kind) {
      case 5 -> data = Arrays.copyOf(data, dice.nextInt(data.length));
      case 6 -> data = Arrays.copyOf(data, data.length + 1);
      case 7 -> data = Arrays.copyOf(data, 250 + dice.nextInt(45));
      case 8 -> Arrays.fill(data, (byte) (dice.nextBoolean() ? 0 : 0xFF));
      default -> {
        // A step's numbers differ from card to card; only their low bits can change to equal
        // effect.
        boolean random = Instruction.ISSUE_STEP.matches(command);
        data[random ? data.length - 1 : dice.nextInt(data.length)] ^= (byte) (1 << dice.nextInt(8));
      }
    }
    return command.withData(data);
  }

  @Override
  public Exchange transmit(byte[] apdu) throws IOException {
    CommandApdu shape = CommandApdu.parse(apdu).orElseThrow();
    byte[] data = Arrays.copyOfRange(apdu, shape.dataOffset(), shape.dataOffset() + shape.nc());
    WireCommand command = new WireCommand(apdu[0] & 0xFF, apdu[1] & 0xFF, apdu[2], apdu[3], data);
    WireReply reply = command.ins() == Commands.SELECT.ins() ? POSE : send(command);
    byte[] response = new FieldWriter().bytes(reply.data()).number(reply.status(), 2).toBytes();
    return new Exchange(apdu, response, new Timing(Timing.Basis.SIMULATOR, 0, 0));
  }

  @Override
  public boolean carriesExtendedLength() {
    return true;
  }

  @Override
  public void close() {}
}
