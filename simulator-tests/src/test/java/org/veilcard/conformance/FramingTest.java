package org.veilcard.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.Transcript;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.TestCard;

/** SELECT, classes, chains and long replies, in raw APDUs. */
class FramingTest {
  private static final String AID = "F05645494C4341524401";
  private static final String SELECT = "00A40400 0A" + AID + "00";
  private static final String PIN_HEX = "3234363831333537";

  @CardTest
  void describesItselfAlikeInEveryState(Rig rig) throws IOException {
    TestCard card = rig.blank();
    assertThat(description(card)).matches("010[12]00........");
    card.personaliseForOperator();
    assertThat(description(card)).matches("010[12]02........");
  }

  /**
   * A reader that got another answer would fall back to short APDUs, and nothing else would show.
   */
  @CardTest
  void takesTheLongCommandWithWhichAReaderIsTriedInEveryState(Rig rig) throws IOException {
    for (TestCard card : List.of(rig.blank(), rig.open(), rig.operator())) {
      card.connect();
      assumeTrue(card.transport().carriesExtendedLength(), "the link has only short APDUs");
      assertThat(card.send("90CA0000 000118" + "00".repeat(0x118) + "0000")).isEqualTo("9000");
      assertThat(card.connect().info().features()).contains(CardInfo.Feature.EXTENDED_LENGTH);
    }
  }

  @CardTest
  void aSimulatedCardProtectsItsExponents(Rig rig) throws IOException {
    CardInfo info = rig.blank(spec -> spec).personalise().connect().info();
    assertThat(info.state()).isEqualTo(CardInfo.State.OPEN);
    assertThat(info.routes()).doesNotContain(CardInfo.Route.SECRET_EXPONENTS_UNPROTECTED);
  }

  @CardTest
  void refusesInTheStatedOrder(Rig rig) throws IOException {
    Card card = rig.blank().connect();
    byte[] none = new byte[0];
    // Each command has the fault that is expected, and every later one too.
    Expect.status(StatusWord.UNKNOWN_CLASS, card, new WireCommand(0xA0, 0xEE, 1, 9, none));
    Expect.status(StatusWord.UNKNOWN_CLASS, card, new WireCommand(0x84, 0xEE, 1, 9, none));
    Expect.status(StatusWord.CHANNEL_FAILED, card, new WireCommand(0x8C, 0xEE, 1, 9, none));
    Expect.status(StatusWord.UNKNOWN_INSTRUCTION, card, new WireCommand(0x80, 0xEE, 1, 9, none));
    Expect.status(StatusWord.UNKNOWN_INSTRUCTION, card, new WireCommand(0x00, 0x52, 1, 9, none));
    Expect.status(StatusWord.UNKNOWN_INSTRUCTION, card, new WireCommand(0x80, 0x20, 1, 9, none));
    Expect.status(StatusWord.WRONG_PARAMETER, card, new WireCommand(0x80, 0x52, 1, 0, none));
    Expect.status(StatusWord.WRONG_PARAMETER, card, Instruction.SHOW.with(9, none));
    Expect.status(StatusWord.WRONG_LENGTH, card, Instruction.SHOW.with(0, none));
    Expect.status(StatusWord.WRONG_LENGTH, card, Instruction.SHOW.with(0, new byte[257]));
    Expect.status(StatusWord.WRONG_STATE, card, Instruction.SHOW.with(0));
  }

  @CardTest
  void joinsAChainHoweverItIsCut(Rig rig) throws IOException {
    TestCard card = rig.open();
    for (int cut = 2; cut < PIN_HEX.length(); cut += 2) {
      card.send(SELECT);
      assertThat(card.send("10200001" + lv(PIN_HEX.substring(0, cut)))).isEqualTo("9000");
      assertThat(card.send("00200001" + lv(PIN_HEX.substring(cut)))).isEqualTo("9000");
    }
  }

  @CardTest
  void anotherHeaderBreaksAChain(Rig rig) throws IOException {
    TestCard card = rig.open();
    for (String header : List.of("00200002", "00240001", "80200001", "00200101", "10200002")) {
      assertThat(card.send("10200001 04 32343638")).isEqualTo("9000");
      assertThat(card.send(header + "04 31333537")).as(header).isEqualTo("6883");
      assertThat(card.send("00200001 04 31333537")).as("what is left of it").isEqualTo("6700");
    }
  }

  @CardTest
  void selectDropsAChain(Rig rig) throws IOException {
    TestCard card = rig.open();
    card.send("10200001 04 32343638");
    assertThat(card.send(SELECT)).matches(".*(9000|61..)");
    assertThat(card.send("00200001" + lv(PIN_HEX))).isEqualTo("9000");
  }

  @CardTest
  void aChainEndsAt288Bytes(Rig rig) throws IOException {
    TestCard card = rig.open();
    String part = "90520000" + lv("00".repeat(144));
    assertThat(card.send(part)).isEqualTo("9000");
    assertThat(card.send(part)).isEqualTo("9000");
    assertThat(card.send("90520000 01 00")).isEqualTo("6700");
    assertThat(card.send("00200001" + lv(PIN_HEX))).isEqualTo("9000");
  }

  @CardTest
  void getResponseWithNothingLeftIsRefused(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(1);
    card.connect().show(rig.request());
    assertThat(card.send("00C0000000")).isEqualTo("6985");
    assertThat(card.send("80C0000000")).isEqualTo("6985");
  }

  @CardTest(IDEMIX_2048)
  void anotherCommandDropsTheRestOfAReply(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(1);
    assumeTrue(card.showsEachApdu(), "the reader fetches long replies by itself");
    byte[] show = ShowCommands.showCommand(rig.request(), new byte[16]).data();
    assertThat(card.send("80520000" + lv(HexFormat.of().formatHex(show)) + "00")).matches(".*61..");
    assertThat(card.send("80C0000000")).matches(".+61..");
    assertThat(card.send("80EE0000 01 00")).isEqualTo("6D00");
    assertThat(card.send("00C0000000")).isEqualTo("6985");
  }

  @CardTest(IDEMIX_2048)
  void extendedLengthSavesRoundTrips(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(1);
    Card session = card.connect();
    assumeTrue(
        session.info().features().contains(CardInfo.Feature.EXTENDED_LENGTH)
            && card.transport().carriesExtendedLength(),
        "the card or the link lacks extended length");
    Transcript transcript = session.show(rig.request()).transcript();
    rig.stopOnJcardsim("does not tell the applet that an extended Le of 0 asks for everything");
    assertThat(transcript.exchanges().size()).isLessThan(transcript.bytes() / 256);
  }

  /** The seven bytes of DESCRIBE, checked against the reply to SELECT where that has them. */
  private static String description(TestCard card) throws IOException {
    String selected = card.send(SELECT);
    String described =
        HexFormat.of()
            .withUpperCase()
            .formatHex(card.connect().session().exchange(Instruction.DESCRIBE.with(0)).data());
    if (selected.contains("A507")) {
      assertThat(selected).isEqualTo("6F15840A" + AID + "A507" + described + "9000");
    }
    return described;
  }

  private static String lv(String hex) {
    return "%02X".formatted(hex.length() / 2) + hex;
  }
}
