package org.veilcard.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.conformance.fixture.Samples.ADMIN_PIN;
import static org.veilcard.conformance.fixture.Samples.NOON;
import static org.veilcard.conformance.fixture.Samples.PIN;
import static org.veilcard.conformance.fixture.Samples.VALUES;
import static org.veilcard.conformance.fixture.Samples.WRONG_PIN;
import static org.veilcard.credentials.Scheme.BBS;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.veilcard.card.Card;
import org.veilcard.card.CardFaultException;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.EntryOutcome;
import org.veilcard.card.Exchange;
import org.veilcard.card.GateKeys;
import org.veilcard.card.HolderCode;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.channel.ChannelKey;
import org.veilcard.card.channel.DeskKey;
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.fixture.CardState;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.conformance.fixture.Wiretap;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;

/** OPEN CHANNEL and secure messaging. */
class ChannelTest {
  private static final WireCommand STATUS = Instruction.STATUS.with(0);

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void aStrangerLearnsNothingAndUsesNothingUp(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(2);
    Request zone = rig.request("zone");
    Samples.prepare(card.asDesk(), zone, 1);
    CardState before = card.state();

    Card clear = card.connect();
    for (WireCommand command :
        List.of(
            Commands.verify(Commands.USER_PIN, WRONG_PIN),
            Commands.unblock(WRONG_PIN, WRONG_PIN),
            ShowCommands.showCommand(zone, new byte[16]),
            Samples.enterCommand(Samples.entry(NOON, zone)),
            Commands.listEntry(0))) {
      Expect.status(StatusWord.NOT_ALLOWED, clear, command);
    }
    GateKeys foreign = Samples.desk().withNewGateKey().withNewGateKey().gateKeys();
    Card gate = card.connect();
    gate.openGate(foreign);
    assertThat(Expect.refusal(StatusWord.CHANNEL_FAILED, () -> gate.show(zone)).reason())
        .isEqualTo(CardRefusedException.Reason.WRONG_KEY);
    assertThat(
            Expect.refusal(
                StatusWord.CHANNEL_FAILED, () -> card.connect().openHolder(HolderCode.generate())))
        .hasMessageContaining("holder code");

    assertThat(card.asAdmin().status().value()).isEqualTo(before.status());
    assertThat(card.state()).isEqualTo(before);
  }

  @CardTest
  void aGateKeyDoesNotOpenADeskChannel(Rig rig) throws IOException {
    TestCard card = rig.blank();
    byte[] gateKey = Aes.randomBlock();
    DeskKey deskKey = DeskKey.generate(new SecureRandom());
    Card session = card.connect();
    List<byte[]> keys = List.of(gateKey, gateKey, deskKey.modulus(), Aes.randomBlock());
    for (int i = 0; i < keys.size(); i++) {
      Expect.status(StatusWord.OK, session, Instruction.SET_KEY.with(i, keys.get(i)));
    }
    Expect.status(StatusWord.OK, session, Commands.personalise(true, PIN, ADMIN_PIN));

    card.connect().session().openAndProve(List.of(ChannelKey.desk(1, gateKey, deskKey)));
    for (ChannelKey wrong :
        List.of(
            ChannelKey.desk(1, gateKey, DeskKey.generate(new SecureRandom())),
            ChannelKey.desk(1, Aes.randomBlock(), deskKey),
            ChannelKey.holder(gateKey))) {
      Expect.refusal(
          StatusWord.CHANNEL_FAILED, () -> card.connect().session().openAndProve(List.of(wrong)));
    }
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void aGateReadsOnlyWhatItsTypeAllows(Rig rig) throws IOException {
    TestCard card = rig.operatorWithPass(2);
    assertThat(card.asGate().show(rig.request("zone", "note")).attributes())
        .containsOnlyKeys("zone", "note");
    Expect.refusal(StatusWord.NOT_ALLOWED, () -> card.asGate().show(rig.request("zone", "name")));
    Expect.refusal(StatusWord.NOT_ALLOWED, () -> card.asGate().show(rig.request("born")));
    Expect.refusal(StatusWord.NOT_ALLOWED, () -> card.asDesk().show(rig.request("born")));

    Issuer secret = Samples.issuer(rig.scheme(), Samples.type("secret").hiddenFromGates());
    card.asDesk().issue(secret, VALUES);
    Expect.refusal(StatusWord.NO_CREDENTIAL, () -> card.asGate().show(secret.request()));
    assertThat(card.atGate().enter(Samples.entry(NOON, secret.request()), true).outcome())
        .isEqualTo(EntryOutcome.NOTHING_TO_SHOW);
    assertThat(card.asDesk().show(secret.request("name")).attributes()).containsOnlyKeys("name");
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void pinsValuesAndIssuanceNeverTravelInTheClear(Rig rig) throws IOException {
    Wiretap tap = new Wiretap(rig.operator());
    Card card = Card.connect(tap);
    Expect.refusal(StatusWord.NOT_ALLOWED, () -> card.verifyPin(PIN));
    card.openDesk(Samples.desk());
    card.verifyPin(PIN);
    card.changeAdminPin(ADMIN_PIN, ADMIN_PIN);
    rig.issue(card, 1);
    card.openHolder(Samples.HOLDER);
    card.verifyPin(PIN);
    card.values(card.list().value().get(0));
    card.openGate(Samples.desk().gateKeys());
    card.show(rig.request("note"));

    HexFormat hex = HexFormat.of();
    String air =
        tap.exchanges().stream()
            .map(each -> hex.formatHex(each.command()) + hex.formatHex(each.response()))
            .collect(Collectors.joining());
    assertThat(air)
        .doesNotContain(rig.issuer().publicHalf().keyFingerprint())
        .doesNotContain(
            Stream.of(PIN, ADMIN_PIN, "van der Meer", "is hashed")
                .map(text -> hex.formatHex(text.getBytes(UTF_8)))
                .toList());
  }

  @CardTest
  void anyChangedByteOfACommandClosesTheChannel(Rig rig) throws IOException {
    TestCard card = rig.operator();
    Wiretap tap = new Wiretap(card);
    int data = 3 + 16 + 10;
    for (int position = -3; position < data; position++) {
      tap.changeCommands(UnaryOperator.identity());
      Card session = Card.connect(tap);
      session.openHolder(Samples.HOLDER);
      int offset = position;
      // A negative position stands for INS, P1 or P2.
      tap.changeCommands(
          apdu -> {
            apdu[offset < 0 ? 4 + offset : (apdu[4] == 0 ? 7 : 5) + offset] ^= 2;
            return apdu;
          });
      Expect.status(
          StatusWord.CHANNEL_FAILED, session, Commands.verify(Commands.USER_PIN, WRONG_PIN));
    }
    assertThat(card.asDesk().status().value().userTries()).isEqualTo(3);
  }

  @CardTest
  void aReplayedCommandIsRefusedInItsOwnChannelAndInAnother(Rig rig) throws IOException {
    TestCard card = rig.operator();
    Wiretap tap = new Wiretap(card);
    Card desk = Card.connect(tap);
    desk.openDesk(Samples.desk());
    List<Exchange> recorded = List.copyOf(tap.exchanges());
    List<String> commands =
        recorded.stream().map(each -> HexFormat.of().formatHex(each.command())).toList();
    String first =
        commands.stream().filter(command -> command.startsWith("8c")).findFirst().orElseThrow();
    assertThat(card.send(first)).isEqualTo("6988");
    Expect.status(StatusWord.CHANNEL_FAILED, desk, STATUS);

    for (String command : commands.subList(0, commands.indexOf(first))) {
      card.send(command);
    }
    assertThat(card.send(first)).isEqualTo("6988");
  }

  @CardTest
  void aFramingErrorOrAClearCommandClosesTheChannel(Rig rig) throws IOException {
    TestCard card = rig.operator();
    String longPart = "9C160000 96" + "00".repeat(150);
    Map<List<String>, String> faults =
        Map.of(
            List.of("80160000 01 00"), "6982",
            List.of("A0160000 01 00"), "6E00",
            List.of("00C0000000"), "6985",
            List.of("9C160000 01 00", "8C180000 01 00"), "6883",
            List.of(longPart, longPart), "6700",
            List.of("8C160000 01 00"), "6988");
    for (Map.Entry<List<String>, String> fault : faults.entrySet()) {
      Card desk = card.asUser();
      String response = "";
      for (String apdu : fault.getKey()) {
        response = card.send(apdu);
      }
      assertThat(response).as(fault.getKey().toString()).isEqualTo(fault.getValue());
      Expect.status(StatusWord.CHANNEL_FAILED, desk, STATUS);
    }
  }

  @CardTest
  void aPinDoesNotOutliveItsChannel(Rig rig) throws IOException {
    TestCard card = rig.operator();
    Card stranger = card.connect();
    card.asUser();
    // Without SELECT in between, as a reader could do to a card that a desk has just left.
    stranger.openDesk(Samples.desk());
    Expect.refusal(StatusWord.NOT_ALLOWED, stranger::log);
  }

  @CardTest
  void theTerminalNoticesAnyChangedByteOfAReply(Rig rig) throws IOException {
    Wiretap tap = new Wiretap(rig.operator());
    int length = 3 + 16 + 4 + 10;
    for (int position = 0; position < length; position++) {
      tap.changeResponses(UnaryOperator.identity());
      Card holder = Card.connect(tap);
      holder.openHolder(Samples.HOLDER);
      holder.verifyPin(PIN);
      int offset = position;
      tap.changeResponses(
          response -> {
            if (response.length > length) {
              response[offset] ^= 2;
            }
            return response;
          });
      assertThatThrownBy(holder::status).isInstanceOf(CardFaultException.class);
      assertThat(Expect.refusal(StatusWord.NOT_ALLOWED, () -> holder.verifyPin(PIN)))
          .hasMessageContaining("Open a channel");
    }
  }

  @Tag("exhaustive")
  @CardTest
  void aChannelClosesAfter30000Steps(Rig rig) throws IOException {
    CardSession gate = rig.operator().asGate().session();
    int commands = 0;
    while (commands < 20_000 && gate.exchange(Instruction.DESCRIBE.with(0)).ok()) {
      commands++;
    }
    assertThat(commands).isBetween(14_999, 15_001);
  }
}
