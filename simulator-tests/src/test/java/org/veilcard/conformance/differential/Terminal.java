package org.veilcard.conformance.differential;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.veilcard.card.Exchange;
import org.veilcard.card.Transport;
import org.veilcard.card.channel.ChannelKey;
import org.veilcard.card.channel.DeskKey;
import org.veilcard.card.channel.KeyExchange;
import org.veilcard.card.channel.SecureChannel;
import org.veilcard.card.wire.ApduLink;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.card.wire.WireReply;
import org.veilcard.credentials.Scheme;

/** Sends any command to one card, in a channel if one is open, and notes what must not differ. */
final class Terminal {
  private static final DeskKey DESK = DeskKey.generate(new SecureRandom());
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  /** As the data of PROVE, stands for the true proof. The fuzzer's terminal assumes the same. */
  static final byte[] RIGHT_PROOF = new byte[8];

  /** Of the definition's text mask, in ISSUE BEGIN. */
  private static final int TEXT_LOW_BYTE = Commands.BATCH_BYTES + 3;

  private final Transport card;
  private final ApduLink link;
  private final List<String> notes = new ArrayList<>();
  private final ByteArrayOutputStream records = new ByteArrayOutputStream();
  private SecureChannel channel;
  private SecureChannel exchanged;
  private String role = "clear";

  Terminal(Transport card) {
    this.card = card;
    link = new ApduLink(apdu -> card.transmit(apdu).response());
  }

  /** What SET KEY gives the card as this key. The fuzzer's terminal assumes the same. */
  static byte[] key(int number) {
    byte[] key = new byte[16];
    Arrays.fill(key, (byte) (0x10 + number));
    return number == 2 ? DESK.modulus() : key;
  }

  /** One line for each command, equal on cards that behave alike. */
  List<String> notes() {
    return notes;
  }

  void note(String line) {
    notes.add(line);
  }

  /** The commands since the last call, as records for {@code card-multos/test/fuzz/fuzz.c}. */
  byte[] takeRecords() {
    byte[] taken = records.toByteArray();
    records.reset();
    return taken;
  }

  boolean inChannel() {
    return channel != null;
  }

  void select() throws IOException {
    record(false, Commands.SELECT.header(), Commands.SELECT.data());
    note("SELECT %04X".formatted(link.exchange(Commands.SELECT).status()));
    closeChannel();
  }

  WireReply send(WireCommand wanted, String remark) throws IOException {
    record(false, wanted.header(), wanted.data());
    WireCommand command = onlyOneCardHas(wanted) ? refusable(wanted) : wanted;
    SecureChannel next = channelAfter(command);
    if (next != null) {
      command = command.withData(next.proofOfKeys());
    }
    String sentAs = role;
    WireReply reply = link.exchange(channel == null ? command : channel.wrap(command));
    if (channel != null && reply.ok()) {
      if (next != null && SecureChannel.reportsSuccess(reply.data())) {
        channel = next;
      }
      reply = channel.unwrap(reply.data());
    } else if (command.ins() == Instruction.OPEN_CHANNEL.ins() && reply.ok()) {
      openChannel(command, reply);
    } else {
      closeChannel();
    }
    note(
        "%s %s (%s%s) -> %04X %s"
            .formatted(
                sentAs,
                HEX.formatHex(command.header()),
                endsChallenge(command) ? "the rest" : command.data().length + " bytes",
                remark,
                reply.status(),
                comparable(command, reply.data())));
    return reply;
  }

  /** Runs EXCHANGE on a PIN, whose keys the next {@link #RIGHT_PROOF} for it then proves. */
  void exchangeOn(int which, String pin) throws IOException {
    KeyExchange exchange = new KeyExchange(which, Commands.verify(which, pin).data());
    WireReply reply = send(exchange.command(), "");
    exchanged = reply.ok() ? exchange.establish(reply.data()) : null;
  }

  private SecureChannel channelAfter(WireCommand command) {
    if (channel == null
        || !Instruction.PROVE.matches(command)
        || !Arrays.equals(command.data(), RIGHT_PROOF)) {
      return null;
    }
    return command.p2() == 0 ? channel.strengthenedBy(key(Commands.DESK_SECRET)) : exchanged;
  }

  /** Sends a command that is protected as it should be but for one bit, or for its last bytes. */
  void sendDamaged(WireCommand command, int position, boolean truncate) throws IOException {
    WireCommand outer = channel.wrap(command);
    byte[] data = outer.data();
    if (truncate) {
      data = Arrays.copyOf(data, position % data.length);
    } else {
      data[position % data.length] ^= 1;
    }
    note(
        "%s damaged %d %s -> %04X"
            .formatted(
                role,
                position % outer.data().length,
                truncate,
                link.exchange(outer.withData(data)).status()));
    closeChannel();
  }

  /** Sends an APDU that has no reply. The terminal keeps its channel, to see if the card does. */
  void sendRaw(byte[] apdu) throws IOException {
    record(true, apdu, new byte[0]);
    Exchange exchange = card.transmit(apdu);
    note(
        "%s raw %s -> %04X"
            .formatted(
                role, HEX.formatHex(apdu, 0, 5), WireReply.of(exchange.response()).status()));
  }

  private void openChannel(WireCommand command, WireReply reply) throws IOException {
    int slot = command.p2() % 2;
    List<ChannelKey> keys =
        List.of(
            ChannelKey.gate(slot, key(slot)),
            ChannelKey.desk(slot, key(slot), DESK),
            ChannelKey.holder(key(3)));
    channel = keys.get(command.p2() / 2).establish(command.data(), reply.data());
    role = List.of("gate", "desk", "holder").get(command.p2() / 2);
  }

  private void closeChannel() {
    channel = null;
    role = "clear";
  }

  /** Inequalities, revocation, inspection and U-Prove's Device, which MULTOS lacks. */
  private static boolean onlyOneCardHas(WireCommand command) {
    int p2 = command.p2();
    byte[] data = command.data();
    boolean beginsDeviceType =
        Instruction.ISSUE_BEGIN.matches(command)
            && data.length > TEXT_LOW_BYTE
            && data[Commands.BATCH_BYTES] >= Scheme.UPROVE_P256.code()
            && (data[TEXT_LOW_BYTE] & 1) != 0;
    return beginsDeviceType
        || (Instruction.SHOW.matches(command) && p2 == 1)
        || (Instruction.COMMIT.matches(command) && p2 >= 6 && p2 <= 8)
        || (Instruction.RESPOND.matches(command) && p2 >= 4 && p2 <= 7)
        || (Instruction.WITNESS.matches(command) && p2 <= 3);
  }

  /** With a P1, for which both cards refuse it. */
  private static WireCommand refusable(WireCommand command) {
    return new WireCommand(command.cla(), command.ins(), 1, command.p2(), command.data());
  }

  /** A true challenge's length depends on the card's random numbers. */
  private static boolean endsChallenge(WireCommand command) {
    return Instruction.CHALLENGE.matches(command) && command.p2() == 1;
  }

  /** As much of a reply as depends on neither randomness nor the platform. */
  private static String comparable(WireCommand command, byte[] data) {
    boolean fixed =
        List.of(Instruction.LIST, Instruction.LOG, Instruction.ISSUE_BEGIN).stream()
                .anyMatch(instruction -> instruction.matches(command))
            || (Instruction.STATUS.matches(command) && command.p2() != 0);
    if (fixed || data.length == 0) {
      return HEX.formatHex(data);
    }
    String length = data.length + " bytes";
    if (Instruction.STATUS.matches(command)) {
      return length + " ending " + HEX.formatHex(data, data.length - 4, data.length);
    }
    boolean hasOutcome = Instruction.ENTER.matches(command) || Instruction.ASK.matches(command);
    return hasOutcome ? length + " outcome " + data[0] : length;
  }

  private void record(boolean raw, byte[] head, byte[] tail) {
    int length = head.length + tail.length;
    records.writeBytes(new byte[] {(byte) (raw ? 1 : 0), (byte) (length >> 8), (byte) length});
    records.writeBytes(head);
    records.writeBytes(tail);
  }
}
