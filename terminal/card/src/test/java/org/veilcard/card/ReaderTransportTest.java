package org.veilcard.card;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilcard.card.ReaderException.Reason;

/** Holding a card, and finding out what a reader carries. */
class ReaderTransportTest {
  private static final String SELECT = "00A40400";
  private static final String PROBE = "90CA0000";
  private static final String SELECTED = "6F15840AF05645494C4341524401A507010101030F00009000";
  private static final byte[] EXTENDED = HexFormat.of().parseHex("80520000000001000000");

  private StandInReader terminal;

  @Test
  void holdsTheCardFromConnectingToTheResetWhicheverThreadUsesIt() throws Exception {
    ReaderTransport transport = reader(command -> "9000").connect(LinkCalibration.NONE);

    FutureTask<Card> elsewhere = new FutureTask<>(() -> Card.connect(transport));
    new Thread(elsewhere).start();
    elsewhere.get();
    transport.close();
    transport.close();

    assertThat(terminal.events).containsExactly("begin", SELECT, PROBE, SELECT, "reset");
    assertThatThrownBy(() -> transport.transmit(EXTENDED)).hasMessageContaining("pulled away");
  }

  @Test
  void anotherProgramsResetThatShowsAtTheFirstCommandIsOvercome() throws IOException {
    AtomicBoolean crossed = new AtomicBoolean(true);
    terminal =
        new StandInReader(
            command -> {
              if (crossed.getAndSet(false)) {
                throw StandInReader.error("SCARD_E_PROTO_MISMATCH");
              }
              return command.startsWith(SELECT) ? SELECTED : "9000";
            });
    CardReader reader = CardReader.named(() -> List.of(terminal), "stand-in");
    try (ReaderTransport transport = reader.connect(LinkCalibration.NONE)) {
      assertThat(Card.connect(transport).info().platform()).isEqualTo("Java Card");
    }
    assertThat(terminal.events).startsWith("begin", SELECT, "reset", "begin", SELECT);
  }

  @Test
  void aSecondConnectionGivesUpAndLeavesTheFirstAlone() throws IOException {
    CardReader reader = reader(command -> "9000");
    try (ReaderTransport first = reader.connect(LinkCalibration.NONE)) {
      reader.setPatience(Duration.ofMillis(50));

      assertThatThrownBy(reader::connect)
          .isInstanceOfSatisfying(
              ReaderException.class, e -> assertThat(e.reason()).isEqualTo(Reason.IN_USE));
      assertThat(Card.connect(first).info().platform()).isEqualTo("Java Card");
      assertThat(terminal.events).doesNotContain("reset", "leave");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "9000, true",
    "6700, false",
    "6300, false",
    "'', false",
    "SCARD_E_NOT_TRANSACTED, false"
  })
  void triesOneLongCommandForEachKindOfCard(String answer, boolean carried) throws IOException {
    CardReader reader =
        reader(
            command -> {
              if (answer.startsWith("SCARD")) {
                throw StandInReader.error(answer);
              }
              return answer;
            });

    for (int card = 0; card < 2; card++) {
      try (ReaderTransport transport = reader.connect(LinkCalibration.NONE)) {
        Card.connect(transport);
        assertThat(transport.carriesExtendedLength()).isEqualTo(carried);
      }
    }
    assertThat(terminal.events).containsOnlyOnce(PROBE);
  }

  @Test
  void triesNothingWhenToldToKeepToShortApdus() throws IOException {
    try (ReaderTransport transport = reader(command -> "9000").connect(LinkCalibration.NONE)) {
      transport.useShortApdus();
      Card.connect(transport);
    }

    assertThat(terminal.events).containsExactly("begin", SELECT, "reset");
  }

  @ParameterizedTest
  @CsvSource({"false, lost a long APDU", "true, pulled away"})
  void blamesALostReplyOnTheReaderOnlyIfTheCardStillAnswers(boolean pulled, String words)
      throws IOException {
    terminal =
        new StandInReader(
            command -> {
              if (command.startsWith("8052") || (pulled && terminal.events.contains("80520000"))) {
                throw StandInReader.error("SCARD_E_NOT_TRANSACTED");
              }
              return command.startsWith(SELECT) ? SELECTED : "9000";
            });
    CardReader reader = CardReader.named(() -> List.of(terminal), "stand-in");
    try (ReaderTransport transport = reader.connect(LinkCalibration.NONE)) {
      Card.connect(transport);
      assertThatThrownBy(() -> transport.transmit(EXTENDED)).hasMessageContaining(words);
    }

    try (ReaderTransport next = reader.connect(LinkCalibration.NONE)) {
      assertThat(next.carriesExtendedLength()).isEqualTo(pulled);
    }
  }

  /** A card that announces extended length; {@code rest} answers all but SELECT. */
  private CardReader reader(StandInReader.Link rest) throws ReaderException {
    terminal =
        new StandInReader(command -> command.startsWith(SELECT) ? SELECTED : rest.answer(command));
    return CardReader.named(() -> List.of(terminal), "stand-in");
  }
}
