package org.veilcard.bench.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilcard.bench.timing.Model;
import org.veilcard.bench.timing.Step;
import org.veilcard.bench.timing.TimedRow;
import org.veilcard.bench.timing.Workload;
import org.veilcard.card.Exchange;
import org.veilcard.card.Timing;
import org.veilcard.card.Transport;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.simulator.meter.Chip;
import org.veilcard.simulator.meter.Cost;
import org.veilcard.simulator.meter.Meter;
import org.veilcard.simulator.meter.ReaderLink;
import org.veilcard.simulator.meter.TermPrice;

/** Simulated cards, priced with lists that the calibration never sees. */
class CalibrationTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"j3r180, 424", "j3r180, contact", "sle78, contact"})
  void findsEveryPriceOfAnUnseenList(String builtIn, String link) throws IOException {
    Model hidden = Model.of(scrambled(builtIn)).with(ReaderLink.of(link));
    Meter truth = new Meter(hidden.chip(), hidden.link());

    CalibratedPrices found = calibrate(hidden);
    Chip written = written(found);

    assertThat(found.lacking()).isEmpty();
    assertThat(written.usualLink()).isEqualTo(hidden.link());
    List<String> inseparable =
        List.of("transaction_begin", "transaction_commit", "apdu", "frame_14443_chained");
    for (String term : found.timed().keySet()) {
      Cost once = new Cost(0, 0, 0, Map.of(term, 1L), Map.of());
      if (!inseparable.contains(term)) {
        assertThat(new Meter(written, hidden.link()).repriceMs(once))
            .as(term)
            .isCloseTo(truth.repriceMs(once), within(0.00001 + truth.repriceMs(once) / 100));
      }
    }
    for (Scheme scheme : hidden.schemes()) {
      if (scheme == Scheme.IDEMIX_2048 || scheme == Scheme.UPROVE_2048) {
        continue; // They take the longest, and each of their prices was compared above.
      }
      Workload work = Workload.of(scheme, 2, List.of(1), Workload.showingsOf(scheme));
      for (TimedRow row : hidden.run(work).rows()) {
        assertThat(new Meter(written, hidden.link()).repriceMs(row.typical().cost()))
            .as(row.key().toString())
            .isCloseTo(row.totalMs(), withinPercentage(1));
      }
    }
  }

  @Test
  void keepsGuessesForWhatAChipRefusesAndTimesPowersOnTheRouteThatItHas() throws IOException {
    Model usual = Model.of("j3r180").with(ReaderLink.CONTACT);
    CardSpec spec =
        usual
            .spec()
            .with(Quirk.NO_CURVES, Quirk.PUBLIC_POWERS_ONLY, Quirk.NO_TRANSIENT_KEYS, Quirk.T0);

    CalibratedPrices found = calibrate(usual.with(spec));

    assertThat(found.lacking()).contains("ec_multiply_256").allMatch(term -> term.startsWith("ec"));
    assertThat(found.timed().get("rsa_private_2048")).isCloseTo(147.77, within(0.01));
    assertThat(found.toCsv(Map.of())).contains("ec_multiply_256,20.04,guess,Refused by the chip");
  }

  @Test
  void callsOnlyAPhysicalCardMeasuredAndGetsOverAReadersJitter() throws IOException {
    Random jitter = new Random(1);
    CalibratedPrices found;
    try (SimulatedCard card = SimulatedCard.blank(Platform.JAVA_CARD)) {
      Transport reader =
          clocked(card, ms -> ms + jitter.nextDouble() + (jitter.nextInt(50) == 0 ? 80 : 0));
      found =
          Calibration.run(
              reader, Platform.JAVA_CARD, ReaderLink.ISO14443_424, 3, (term, done, all) -> {});
    }
    Meter meter = new Meter(written(found), ReaderLink.ISO14443_424);

    assertThat(found.toCsv(Map.of("reader", "R,=1+1\napdu")))
        .contains("# reader: R =1+1 apdu\r\n")
        .containsPattern("\napdu,[0-9.]+,measured,");
    assertThat(meter.chip().price("apdu").guessed()).isFalse();
    Workload work =
        Workload.of(Scheme.UPROVE_P256, 2, List.of(1), List.of(Step.SHOW, Step.SHOW_PREPARED));
    for (TimedRow row : Model.of("j3r180").run(work).rows()) {
      assertThat(meter.repriceMs(row.typical().cost()))
          .isCloseTo(row.totalMs(), withinPercentage(5));
    }
  }

  @Test
  void saysHowToInstallAMissingApplication() throws IOException {
    try (SimulatedCard card = SimulatedCard.blank(Platform.JAVA_CARD)) {
      Transport without =
          through(command -> card.transmit(HexFormat.of().parseHex("00A4040005A000000001")));

      assertThatThrownBy(
              () ->
                  Calibration.run(
                      without, Platform.JAVA_CARD, ReaderLink.CONTACT, 1, (term, done, all) -> {}))
          .hasMessageContaining("flash --profile calibration");
    }
  }

  /** Each price times a factor of its own, from a quarter to four. */
  private static Chip scrambled(String builtIn) {
    Random random = new Random(7);
    Map<String, TermPrice> prices = new TreeMap<>(Chip.load(builtIn).prices());
    prices.replaceAll(
        (term, price) -> new TermPrice(price.ms() * Math.pow(4, random.nextDouble(-1, 1)), false));
    prices.computeIfPresent("write_single_unchanged", (term, free) -> new TermPrice(0.3, false));
    return new Chip("unseen", prices);
  }

  private static CalibratedPrices calibrate(Model model) throws IOException {
    try (SimulatedCard card = SimulatedCard.blank(model.spec())) {
      card.priceAs(model.chip(), model.link());
      return Calibration.run(
          through(card::transmit), card.platform(), model.link(), 1, (term, done, all) -> {});
    }
  }

  private Chip written(CalibratedPrices found) throws IOException {
    return Chip.load(Files.writeString(folder.resolve("found.csv"), found.toCsv(Map.of())));
  }

  private static Transport clocked(SimulatedCard card, DoubleUnaryOperator clock) {
    return through(
        command -> {
          Exchange exchange = card.transmit(command);
          double ms = clock.applyAsDouble(exchange.timing().totalMs());
          return new Exchange(
              command, exchange.response(), new Timing(Timing.Basis.MEASURED, ms, 0));
        });
  }

  private interface Answering {
    Exchange transmit(byte[] command) throws IOException;
  }

  /** A transport that shows nothing of the card but its answers. */
  private static Transport through(Answering card) {
    return new Transport() {
      @Override
      public Exchange transmit(byte[] command) throws IOException {
        return card.transmit(command);
      }

      @Override
      public boolean carriesExtendedLength() {
        return false;
      }

      @Override
      public void close() {}
    };
  }
}
