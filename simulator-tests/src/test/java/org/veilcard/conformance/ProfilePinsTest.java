package org.veilcard.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.conformance.fixture.JcardsimSource;
import org.veilcard.conformance.fixture.ProfilePins;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Profile;
import org.veilcard.simulator.SimulatedCard;

/** Every profile of both simulated platforms, whichever cards the other cases run on. */
class ProfilePinsTest {
  static Stream<Arguments> builds() {
    return Stream.of(Platform.values())
        .flatMap(
            platform ->
                Stream.of(Profile.values())
                    .filter(each -> !each.schemes(platform).isEmpty())
                    .map(each -> Arguments.of(platform, each)));
  }

  @ParameterizedTest
  @MethodSource("builds")
  void announcesExactlyWhatIsPinned(Platform platform, Profile profile) throws IOException {
    try (SimulatedCard simulated = SimulatedCard.blank(platform, profile)) {
      Card.connect(simulated).personalise(Samples.PIN, Samples.ADMIN_PIN);
      CardInfo info = Card.connect(simulated).info();

      assertThat(ProfilePins.announced(info)).isEqualTo(ProfilePins.of(platform, profile));
      assertThat(info.schemes()).containsExactlyInAnyOrderElementsOf(profile.schemes(platform));
    }
  }

  /** The self-test passes every scheme there too, on the fallback routes. */
  @ParameterizedTest
  @EnumSource(Profile.class)
  void announcesTheSameOnUnmodifiedJcardsim(Profile profile) throws IOException {
    CardInfo info = new JcardsimSource(profile).blank().personalise().connect().info();

    assertThat(ProfilePins.announced(info)).isEqualTo(ProfilePins.of(Platform.JAVA_CARD, profile));
    assertThat(info.routes()).doesNotContain(CardInfo.Route.TRANSIENT_RSA_KEY);
  }
}
