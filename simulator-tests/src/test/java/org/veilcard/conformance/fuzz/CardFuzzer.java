package org.veilcard.conformance.fuzz;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.conformance.fixture.Samples.ADMIN_PIN;
import static org.veilcard.conformance.fixture.Samples.NOON;
import static org.veilcard.conformance.fixture.Samples.PIN;
import static org.veilcard.conformance.fixture.Samples.VALUES;
import static org.veilcard.credentials.Scheme.BBS;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.smartcardio.CommandAPDU;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.EntryRequest;
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.card.wire.WireReply;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.spi.Machine;

/**
 * Sends a card what a fuzzer's input dictates: runs of real commands, spoilt ones and stray APDUs,
 * in any role. Each input starts from the same memory and the same randomness.
 */
final class CardFuzzer {
  private static final int LONGEST_COMMAND = 270;
  private static final Pattern PROPER_STATUS =
      Pattern.compile("9000|61..|6300|63C[0-4]|6700|6883|698[23458]|6A8[0134689A]|6D00|6E00");

  private final TestCard card;
  private final Machine machine;
  private final boolean forOperator;
  private final Map<String, byte[]> start;
  private final List<List<WireCommand>> runs = new ArrayList<>();

  /** Stocks a personalised card, and notes the commands that it will be sent. */
  CardFuzzer(TestCard card, TestCard scratch) throws IOException {
    this.card = card;
    machine = card.simulated().machine();
    forOperator = card.connect().info().state() == CardInfo.State.OPERATOR;
    for (Scheme scheme : List.of(IDEMIX_1024, UPROVE_P256, BBS)) {
      if (card.connect().info().schemes().contains(scheme)) {
        stock(Samples.issuer(scheme, Samples.PASS));
        runs.add(
            issuance(scratch, Samples.issuer(scheme, CredentialType.parse("other", "note:text"))));
      }
    }
    runs.addAll(CompoundRuns.stock(card));
    runs.add(
        List.of(
            Commands.verify(Commands.ADMIN_PIN, ADMIN_PIN),
            Commands.changePin(Commands.USER_PIN, PIN, PIN),
            Commands.unblock(ADMIN_PIN, PIN)));
    runs.add(
        List.of(
            Commands.switchLog(true),
            Instruction.LOG.with(0),
            Commands.listEntry(0),
            Commands.listValues(1),
            Instruction.STATUS.with(0),
            Instruction.STATUS.with(1)));
    runs.add(
        List.of(
            Instruction.OPEN_CHANNEL.with(2, new byte[16]),
            Instruction.SET_KEY.with(Commands.LOSS_CODE, new byte[16]),
            Instruction.STATUS.with(2)));
    start = machine.save();
  }

  void run(Dice dice) throws IOException {
    machine.load(start);
    machine.seedRandom(1);
    card.simulated().reset();
    while (dice.remain()) {
      CardSession session = enter(dice).session();
      for (WireCommand command : dice.among(runs)) {
        int move = dice.below(12);
        if (move == 11) {
          sendStrayApdu(dice);
          break;
        }
        send(session, move < 8 ? command : spoil(command, dice));
      }
    }
  }

  private Card enter(Dice dice) throws IOException {
    Card session = card.connect();
    int role = forOperator ? dice.below(5) : -1;
    switch (role) {
      case 0 -> session.openDesk(Samples.desk());
      case 1 -> session.openDesk(Samples.desk(), Samples.DESK_SECRET);
      case 2, 3 -> session.openGate(Samples.desk().gateKeys());
      case 4 -> session.openHolder(Samples.HOLDER);
      default -> {}
    }
    // An earlier command may have changed or blocked the PIN.
    session.session().exchange(Commands.verify(Commands.USER_PIN, PIN));
    return session;
  }

  private static WireCommand spoil(WireCommand command, Dice dice) {
    return switch (dice.below(8)) {
      case 0 -> dice.among(List.of(Instruction.values())).with(dice.below(3), command.data());
      case 1 -> new WireCommand(command.cla(), command.ins(), 0, dice.below(256), command.data());
      default -> command.withData(dice.spoil(command.data(), LONGEST_COMMAND));
    };
  }

  private void send(CardSession session, WireCommand command) throws IOException {
    WireReply reply = session.exchange(command);
    check(Expect.describe(command), reply);
  }

  private void sendStrayApdu(Dice dice) throws IOException {
    for (int left = 1 + dice.below(3); left > 0; left--) {
      // Other classes and SELECT belong to the platform, which has statuses of its own.
      int cla = dice.among(List.of(0x00, 0x80, 0x0C, 0x8C, 0x10, 0x90, 0x9C));
      int ins = dice.below(4) == 0 ? 0xC0 : dice.among(List.of(Instruction.values())).ins();
      byte[] secured =
          HexFormat.of().parseHex("871101" + "00".repeat(16) + "8E08" + "00".repeat(8));
      WireCommand command = new WireCommand(cla, ins, 0, dice.below(2), dice.spoil(secured, 254));
      byte[] apdu = new FieldWriter().bytes(command.header()).lv(command.data()).toBytes();
      check(Expect.describe(command), WireReply.of(card.transport().transmit(apdu).response()));
    }
  }

  private void check(String command, WireReply reply) {
    String status = StatusWord.hex(reply.status());
    if (!PROPER_STATUS.matcher(status).matches()) {
      throw new AssertionError(command + " gave " + status, machine.lastFault().orElse(null));
    }
    if (!reply.ok() && !status.startsWith("61")) {
      assertThat(reply.data()).as("data beside the refusal of " + command).isEmpty();
    }
    assertThat(new String(reply.data(), US_ASCII))
        .as("the reply to " + command)
        .doesNotContain(PIN, ADMIN_PIN);
  }

  private void stock(Issuer issuer) throws IOException {
    Card session = card.asUser();
    Request request = issuer.request("zone", "note");
    Samples.issue(session, issuer, VALUES, 4);
    Samples.prepare(session, request, 2);
    byte[] type = ShowCommands.typeId(request);
    int mask = ShowCommands.mask(request);
    WireCommand show = ShowCommands.showCommand(request, new byte[16]);
    WireCommand enter =
        Samples.enterCommand(
            new EntryRequest(
                new byte[16],
                1,
                1,
                NOON,
                List.of(new EntryRequest.TransferTerm(request, NOON - 60, 1)),
                List.of(request, issuer.request())));
    runs.add(
        List.of(
            enter,
            enter,
            Instruction.ASK.with(0, new byte[32]),
            Instruction.ASK.with(1, new byte[20]),
            Instruction.ENTER.with(2, enter.data())));
    runs.add(List.of(show, Commands.prepare(type, mask), Commands.discard(type, mask), show));
    runs.add(
        List.of(
            enter, enter, Instruction.ACKNOWLEDGE.with(1), enter, Instruction.ACKNOWLEDGE.with(0)));
    runs.add(
        List.of(
            Commands.verify(Commands.ADMIN_PIN, ADMIN_PIN),
            Instruction.REMOVE.with(0, type),
            show));
  }

  /** The commands of a real issuance to an open card. All but its last steps suit any card. */
  private static List<WireCommand> issuance(TestCard scratch, Issuer issuer) throws IOException {
    return scratch.asUser().issue(issuer, Map.of("note", "fuzz")).exchanges().stream()
        .map(exchange -> new CommandAPDU(exchange.command()))
        .filter(apdu -> apdu.getCLA() == 0x80)
        .map(apdu -> new WireCommand(0x80, apdu.getINS(), 0, apdu.getP2(), apdu.getData()))
        .toList();
  }
}
