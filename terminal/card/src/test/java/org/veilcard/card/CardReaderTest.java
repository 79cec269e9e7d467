package org.veilcard.card;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.smartcardio.CardException;
import javax.smartcardio.CardTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilcard.card.ReaderException.Reason;

/** Readers as stand-ins. The real PC/SC stack is met in scripts/test-pcsc.sh. */
class CardReaderTest {
  private static final List<CardTerminal> READERS =
      List.of(new Failing("ACS PICC 0", ""), new Failing("ACS PICC 01", ""), new Failing("Id", ""));

  @Test
  void findsAReaderByItsNameOrAPartOfIt() throws IOException {
    assertThat(CardReader.named(() -> READERS, "ACS PICC 0").name()).isEqualTo("ACS PICC 0");
    assertThat(CardReader.named(() -> READERS, " picc 01").name()).isEqualTo("ACS PICC 01");
    assertThatThrownBy(() -> CardReader.named(() -> READERS, "acs"))
        .hasMessage("Several readers match 'acs'. Choose from 'ACS PICC 0', 'ACS PICC 01'.");
    assertThatThrownBy(() -> CardReader.named(() -> READERS, "omni"))
        .hasMessageStartingWith("No reader is called 'omni'");
    assertThatThrownBy(() -> CardReader.named(List::of, "omni"))
        .hasMessageContaining("Plug one in");
  }

  @ParameterizedTest
  @CsvSource({
    "SCARD_E_NO_SERVICE, NO_SERVICE, systemctl start pcscd",
    "Unknown error 0x8010006a, NO_PERMISSION, polkit",
    "SCARD_E_UNKNOWN_READER, NO_READER, Plug one in",
    "SCARD_E_NO_SMARTCARD, NO_CARD, Insert",
    "SCARD_E_SHARING_VIOLATION, IN_USE, Close it",
    "SCARD_W_UNRESPONSIVE_CARD, FAILED, right way round",
  })
  void eachFailureHasItsNextStep(String code, Reason reason, String step) throws IOException {
    CardReader reader = CardReader.named(() -> List.of(new Failing("R", code)), "R");
    reader.setPatience(Duration.ofSeconds(reason == Reason.IN_USE ? 0 : 60));

    assertThatThrownBy(reader::connect)
        .hasMessageContaining(step)
        .isInstanceOfSatisfying(
            ReaderException.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }

  @Test
  void waitingOutlastsAnUnpluggedReader() throws IOException {
    AtomicInteger looks = new AtomicInteger();
    CardReader reader =
        CardReader.named(() -> looks.incrementAndGet() == 2 ? List.of() : READERS, "Id");

    assertThat(reader.awaitCard(Duration.ofMinutes(1))).isTrue();
    assertThat(looks).hasValue(3);
    assertThat(reader.awaitRemoval(Duration.ZERO)).isFalse();
  }

  @Test
  void calibrationFindsTheLinkDespiteAStall() throws IOException {
    AtomicInteger sent = new AtomicInteger();
    Transport link =
        new Transport() {
          @Override
          public Exchange transmit(byte[] command) {
            double ms = 6 + 0.03 * (command.length + 2) + (sent.incrementAndGet() == 3 ? 90 : 0);
            byte[] status = {(byte) (sent.get() == 1 ? 0x90 : 0x67), 0};
            return new Exchange(command, status, new Timing(Timing.Basis.MEASURED, ms, 0));
          }

          @Override
          public boolean carriesExtendedLength() {
            return false;
          }

          @Override
          public void close() {}
        };

    LinkCalibration calibration = LinkCalibration.measure(link, 3);

    assertThat(calibration.perApduMs()).isCloseTo(6, within(1e-9));
    assertThat(calibration.perByteMs()).isCloseTo(0.03, within(1e-9));
  }

  /** Always holds a card, and fails to connect with a given code. */
  private static final class Failing extends CardTerminal {
    private final String name;
    private final String code;

    Failing(String name, String code) {
      this.name = name;
      this.code = code;
    }

    @Override
    public String getName() {
      return name;
    }

    @Override
    public javax.smartcardio.Card connect(String protocol) throws CardException {
      throw new CardException("connect() failed", new Exception(code));
    }

    @Override
    public boolean isCardPresent() {
      return true;
    }

    @Override
    public boolean waitForCardPresent(long timeout) {
      return true;
    }

    @Override
    public boolean waitForCardAbsent(long timeout) {
      return false;
    }
  }
}
