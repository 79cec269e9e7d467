package org.veilcard.conformance;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.veilcard.conformance.fixture.PowerCuts;
import org.veilcard.conformance.fixture.TestCard;

/** The cases of {@link PowerCutTest} at every write, and again at every write of the next use. */
@Tag("exhaustive")
class EveryPowerCutTest extends PowerCutTest {
  @Override
  PowerCuts cuts(TestCard card) throws IOException {
    return new PowerCuts(card).andDuring(() -> card.asUser().status());
  }

  /** Issuance has so many writes that each gets one of the two kinds of cut. */
  @Override
  PowerCuts cutsOfIssuance(TestCard card) throws IOException {
    return cuts(card).every(2);
  }
}
