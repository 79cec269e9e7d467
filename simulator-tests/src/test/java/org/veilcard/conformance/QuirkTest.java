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
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Request;
import org.veilcard.simulator.Quirk;

/** On a chip with each known quirk, the card works or names what it lacks. */
class QuirkTest {
  private static final Set<Quirk> LITTLE_RAM = EnumSet.of(Quirk.RAM_2002, Quirk.RAM_755);

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void eachQuirk(Rig rig) throws IOException {
    for (Quirk quirk : rig.quirks()) {
      worksOrSaysWhatIsMissing(rig, quirk);
    }
  }

  @CardTest(IDEMIX_2048)
  void allQuirksOfArithmeticAndLinkTogether(Rig rig) throws IOException {
    worksOrSaysWhatIsMissing(
        rig,
        rig.quirks().stream().filter(quirk -> !LITTLE_RAM.contains(quirk)).toArray(Quirk[]::new));
  }

  @Tag("exhaustive")
  @CardTest({IDEMIX_2048, UPROVE_2048})
  void eachQuirkAtFullSize(Rig rig) throws IOException {
    eachQuirk(rig);
  }

  @CardTest
  void theSelfTestChoosesRoutesThatSuitTheChip(Rig rig) throws IOException {
    CardInfo plain = rig.blank(spec -> spec).personalise().connect().info();
    assumeTrue(plain.platform().equals("Java Card"), "MULTOS has one route");
    assertThat(plain.routes())
        .contains(CardInfo.Route.TRANSIENT_RSA_KEY, CardInfo.Route.PRODUCTS_BY_CUBES)
        .doesNotContain(CardInfo.Route.POWERS_WITH_PUBLIC_KEY);
    assertThat(routes(rig, Quirk.NO_TRANSIENT_KEYS))
        .doesNotContain(CardInfo.Route.TRANSIENT_RSA_KEY);
    assertThat(routes(rig, Quirk.PUBLIC_POWERS_ONLY))
        .contains(CardInfo.Route.POWERS_WITH_PUBLIC_KEY);
    assertThat(routes(rig, Quirk.NO_SPECIAL_MODULI)).isNotEqualTo(plain.routes());
    assertThat(plain.routes()).doesNotContain(CardInfo.Route.SHORT_EXPONENTS);
    assertThat(routes(rig, Quirk.SHORT_EXPONENTS))
        .containsAll(plain.routes())
        .contains(CardInfo.Route.SHORT_EXPONENTS);
  }

  @CardTest
  void aFailedTrickCostsOnlyTheSchemesThatNeedIt(Rig rig) throws IOException {
    assumeTrue(rig.quirks().contains(Quirk.NO_RSA_1024), "MULTOS has no tricks");
    assertThat(
            rig.blank(spec -> spec.with(Quirk.NO_RSA_1024)).connect().selfTest().value().schemes())
        .contains(IDEMIX_2048)
        .doesNotContain(IDEMIX_1024, UPROVE_P256, UPROVE_2048);
  }

  private static Set<CardInfo.Route> routes(Rig rig, Quirk quirk) throws IOException {
    return rig.blank(spec -> spec.with(quirk)).connect().selfTest().value().routes();
  }

  private static void worksOrSaysWhatIsMissing(Rig rig, Quirk... quirks) throws IOException {
    List<Quirk> chip = List.of(quirks);
    TestCard card;
    try {
      card = rig.blank(spec -> spec.with(quirks)).personaliseForOperator();
    } catch (IOException e) {
      assertThat(LITTLE_RAM).as(e.toString()).containsAnyElementsOf(chip);
      assertThat(e).hasMessageContaining("RAM");
      return;
    }
    Card desk = card.asUser();
    if (!desk.info().schemes().contains(rig.scheme())) {
      rig.open(); // Skips the case if even the default chip lacks the scheme.
      assertThat(chip)
          .containsAnyOf(
              Quirk.NO_CURVES,
              Quirk.NO_BLS12_381,
              Quirk.NO_RSA_1024,
              Quirk.RAM_2002,
              Quirk.RAM_755);
      CardRefusedException refusal =
          Expect.refusal(StatusWord.UNSUPPORTED, () -> rig.issue(desk, 1));
      assertThat(refusal.nextStep())
          .matches("Use (uprove-2048|idemix-2048|idemix-1024|bbs) instead.");
      Expect.status(
          StatusWord.UNSUPPORTED,
          desk,
          Commands.issueBegin(1, rig.issuer().publicHalf().definition().bytes()));
      return;
    }
    Request request = rig.request("zone", "note");
    rig.issue(desk, 2);
    assertThat(desk.show(request).attributes())
        .as(chip.toString())
        .isEqualTo(Samples.disclosedBy(request));
    Samples.prepare(desk, request, 1);
    Samples.admit(card, Samples.entry(NOON, request));
  }
}
