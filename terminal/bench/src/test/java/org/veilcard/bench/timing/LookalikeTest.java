package org.veilcard.bench.timing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Profile;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.SimulatedCard;

class LookalikeTest {
  @ParameterizedTest
  @CsvSource({
    "full, short-apdus",
    "full, no-transient-keys",
    "uprove, no-special-moduli",
    "idemix, public-powers-only"
  })
  void findsTheProfileAndQuirkFromWhatACardAnnounces(String profile, String quirk)
      throws IOException {
    CardSpec spec =
        CardSpec.of(Platform.JAVA_CARD)
            .withProfile(Profile.labelled(profile))
            .with(Quirk.labelled(quirk));
    try (SimulatedCard card = SimulatedCard.blank(spec)) {
      assertThat(Lookalike.of(Lookalike.infoOf(spec), card)).isEqualTo(spec);
    }
  }
}
