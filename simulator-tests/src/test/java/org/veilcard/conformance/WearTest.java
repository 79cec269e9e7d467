package org.veilcard.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.veilcard.conformance.fixture.Samples.NOON;
import static org.veilcard.credentials.Scheme.BBS;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;
import static org.veilcard.credentials.Scheme.UPROVE_2048;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.veilcard.card.CardInfo;
import org.veilcard.card.GateSession;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.simulator.Quirk;

/** Ten years of four taps a day, extrapolated from one week, stay within a cell's endurance. */
class WearTest {
  private static final int ENDURANCE = 100_000;
  private static final int TAPS_A_WEEK = 4 * 7;
  private static final int RIDES_IN_A_SALE = 10;
  private static final double WEEKS_IN_TEN_YEARS = 3652.5 / 7;

  /** A token and its prepared showing take less. */
  private static final int MOST_BYTES_A_TAP = 2048;

  @Tag("exhaustive")
  @CardTest({IDEMIX_2048, UPROVE_2048})
  void atTheOtherSizes(Rig rig) throws IOException {
    withAWeeklyTopUp(rig);
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void withAWeeklyTopUp(Rig rig) throws IOException {
    staysWithinEndurance(rig, rig.operatorWithPass(1));
  }

  /** The other quirks change no write, or leave the chip without the scheme. */
  @Tag("exhaustive")
  @CardTest({IDEMIX_1024, IDEMIX_2048, UPROVE_P256, UPROVE_2048, BBS})
  void onTheFallbackRoutes(Rig rig) throws IOException {
    assumeTrue(rig.quirks().contains(Quirk.PUBLIC_POWERS_ONLY), "MULTOS has one route");
    for (Quirk[] chip :
        new Quirk[][] {
          {Quirk.NO_TRANSIENT_KEYS, Quirk.NO_SPECIAL_MODULI, Quirk.SHORT_EXPONENTS},
          {Quirk.PUBLIC_POWERS_ONLY}
        }) {
      TestCard card = rig.blank(spec -> spec.with(chip)).personaliseForOperator();
      rig.issue(card.asUser(), 1);
      staysWithinEndurance(rig, card);
    }
  }

  /** Beside every write, each initialisation of an engine counts as one to a cell of its own. */
  private static void staysWithinEndurance(Rig rig, TestCard card) throws IOException {
    card.asHolder().setLog(true);
    Map<String, int[]> before = wear(card);

    Request request = rig.request("zone", "student");
    long time = NOON;
    for (int taps = 0; taps < TAPS_A_WEEK; ) {
      // A small card takes the week's showings in several visits.
      if (taps == 0 || rig.scheme().has(Capability.TOKENS)) {
        int room = (int) (card.state().status().freeBytes() / MOST_BYTES_A_TAP);
        rig.issue(card.asUser(), Math.min(room, TAPS_A_WEEK - taps));
      }
      for (int left = Samples.prepare(card.asDesk(), request, TAPS_A_WEEK - taps);
          left > 0;
          left--) {
        time += 3600;
        Samples.admit(card, Samples.entry(time, request));
        taps++;
      }
    }
    assertLastsTenYears(card, before);
  }

  /** The pilot's own week: a pass, or rides in tens, and every showing prepared at a gate. */
  @CardTest({UPROVE_P256, BBS})
  void withoutTopUps(Rig rig) throws IOException {
    TestCard card = rig.operator();
    assumeTrue(card.connect().info().features().contains(CardInfo.Feature.REFILL), "no REFILL");
    card.asHolder().setLog(true);
    Issuer issuer = Samples.ticketIssuer(rig.scheme());
    Samples.issue(card.asDesk(), issuer, Samples.TICKET_VALUES, 1);
    Map<String, int[]> before = wear(card);

    for (int taps = 0; taps < TAPS_A_WEEK; taps++) {
      if (taps % RIDES_IN_A_SALE == 0 && rig.scheme().has(Capability.TOKENS)) {
        Samples.issue(card.asDesk(), issuer, Samples.TICKET_VALUES, RIDES_IN_A_SALE);
      }
      GateSession gate = card.atGate();
      Samples.admit(gate, Samples.entry(NOON + 3600L * taps, issuer.request("zone")));
      gate.refill();
    }
    assertLastsTenYears(card, before);
  }

  private static Map<String, int[]> wear(TestCard card) throws IOException {
    Map<String, int[]> copy = new HashMap<>();
    card.simulated().machine().wear().forEach((name, cells) -> copy.put(name, cells.clone()));
    return copy;
  }

  private static void assertLastsTenYears(TestCard card, Map<String, int[]> before)
      throws IOException {
    Map<String, Long> worst = new TreeMap<>();
    wear(card)
        .forEach(
            (section, cells) -> {
              int[] earlier = before.getOrDefault(section, new int[cells.length]);
              int most =
                  IntStream.range(0, cells.length)
                      .map(i -> cells[i] - (i < earlier.length ? earlier[i] : 0))
                      .max()
                      .orElse(0);
              worst.put(section, Math.round(most * WEEKS_IN_TEN_YEARS));
            });
    assertThat(worst.values()).anyMatch(writes -> writes > 0);
    assertThat(worst.entrySet().stream().filter(section -> section.getValue() > ENDURANCE))
        .isEmpty();
  }
}
