package org.veilcard.bench.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.veilcard.bench.render.Grid;
import org.veilcard.bench.report.Export;
import org.veilcard.bench.report.HtmlReport;
import org.veilcard.bench.report.Tables;
import org.veilcard.card.Card;
import org.veilcard.card.Exchange;
import org.veilcard.card.StoredCredential;
import org.veilcard.card.Timing;
import org.veilcard.card.Transport;
import org.veilcard.card.WrongPinException;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;

/** Trials on a simulated card behind a stand-in for a reader, with a clock that the test sets. */
class TrialTest {
  private static final int SHOW = 0x52;
  private static final Workload WORKLOAD =
      Workload.of(Scheme.IDEMIX_1024, 1, List.of(1), List.of(Step.SHOW));

  private final SimulatedCard card = SimulatedCard.blank(CardSpec.of(Platform.JAVA_CARD));

  /** The time of each SHOW in turn; at a negative one the card is pulled away. */
  private final Deque<Integer> showMs = new ArrayDeque<>();

  private boolean comesBack = true;

  TrialTest() throws IOException {
    Card.connect(card).personalise("1234", "87654321");
  }

  @Test
  void givesMediansAndSpreadAndCountsFailedRuns() throws IOException {
    showMs.addAll(List.of(100, -1, 900, 120));

    Results results = run("87654321", 4);

    Map<String, @Nullable Object> show = Export.json(results).get(1);
    assertThat(show)
        .containsEntry("basis", "simulator")
        .containsEntry("total_ms", 123.0)
        .containsEntry("computation_ms", 120.0)
        .containsEntry("min_ms", 103.0)
        .containsEntry("max_ms", 903.0)
        .containsEntry("runs", 3)
        .containsEntry("failed_runs", 1)
        .containsEntry("persistent_writes", null);
    assertThat(Export.rawCsv(results).lines().filter(line -> line.contains("0x52"))).hasSize(3);
    assertThat(HtmlReport.render(results, List.of()))
        .contains("Simulator time", "103 to 903 ms in 3 runs", "INS 52");
    assertThat(held()).isEmpty();
  }

  @Test
  void setsAModelBesideEachTime() throws IOException {
    showMs.add(100);
    Results results = run("87654321", 1);
    Results modelled = Model.of("j3r180").run(WORKLOAD);

    results.setModel(modelled);

    double modelMs = modelled.rows().get(1).totalMs();
    assertThat((Double) Export.json(results).get(1).get("model_ms"))
        .isCloseTo(modelMs, within(0.001));
    assertThat(Tables.text(results))
        .containsPattern("show +1 +1 +103 +" + Grid.number(modelMs) + " +-9\\d %")
        .contains("modelled total for j3r180, 424 kbit/s");
  }

  @Test
  void saysWhatItLeftOnALostCardAndRemovesItNextTime() throws IOException {
    showMs.addAll(List.of(-1, 100));
    comesBack = false;

    assertThatThrownBy(() -> run("87654321", 1))
        .hasMessageContaining("may still hold 'veilcard bench'");
    assertThat(held()).hasSize(1);
    run("87654321", 1);
    assertThat(held()).isEmpty();
  }

  @Test
  void keepsAnotherCredentialOfTheSameName() throws IOException {
    Issuer other =
        Issuer.demo(Scheme.IDEMIX_1024, CredentialType.parse(Workload.TYPE_NAME, "zone:int"));
    asUser().issue(other, Map.of("zone", 2));
    showMs.add(100);

    run("87654321", 1);

    assertThat(held())
        .extracting(StoredCredential::typeId)
        .containsExactly(other.publicHalf().typeId());
  }

  @Test
  void addsNothingThatItCouldNotRemove() throws IOException {
    assertThatThrownBy(() -> run("0000", 1)).isInstanceOf(WrongPinException.class);

    assertThat(held()).isEmpty();
  }

  private Results run(String adminPin, int runs) throws IOException {
    Trial.Host host =
        new Trial.Host() {
          private boolean first = true;

          @Override
          public Transport connect() throws IOException {
            if (!first && !comesBack) {
              throw new IOException("There is no card in the reader.");
            }
            first = false;
            return insert();
          }

          @Override
          public String userPin() {
            return "1234";
          }

          @Override
          public String adminPin() {
            return adminPin;
          }
        };
    try (Trial trial = new Trial(host, "a reader")) {
      trial.run(List.of(WORKLOAD), runs);
      return trial.results();
    }
  }

  private Transport insert() throws IOException {
    card.reset();
    return new Transport() {
      @Override
      public Exchange transmit(byte[] command) throws IOException {
        int ms = command[1] == SHOW ? showMs.remove() : 1;
        if (ms < 0) {
          card.pull();
        }
        byte[] response = card.transmit(command).response();
        return new Exchange(command, response, new Timing(Timing.Basis.SIMULATOR, ms, 3));
      }

      @Override
      public boolean carriesExtendedLength() {
        return true;
      }

      @Override
      public void close() {}
    };
  }

  private Card asUser() throws IOException {
    card.reset();
    Card session = Card.connect(card);
    session.verifyPin("1234");
    return session;
  }

  private List<StoredCredential> held() throws IOException {
    return asUser().list().value();
  }
}
