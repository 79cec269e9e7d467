package org.veilcard.conformance.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.card.uprove.UProveDriver;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.uprove.Element;
import org.veilcard.credentials.uprove.PrimeOrderGroup;

/** An issuer of Device tokens compares the keys that cards give it, to link their purchases. */
class DeviceKeyTest {
  private static final Issuer ISSUER =
      Samples.issuer(UPROVE_P256, CredentialType.parse("ticket", "seat:int").deviceProtected());

  @Test
  void onTheReleaseEachCardAlwaysGivesItsOwnKey() throws IOException {
    List<Letter> riders = Letter.enrolOnTheRelease();
    assertThat(new HashSet<>(keysOfTwoPurchases(riders))).hasSameSizeAs(riders);
  }

  @CardTest(UPROVE_P256)
  void noKeyComesTwice(Rig rig) throws IOException {
    List<Letter> riders = Letter.enrol(rig);
    assumeTrue(
        riders.get(0).connect().info().proofs().contains(CardInfo.ProofKind.DEVICE),
        "the card lacks U-Prove's Device key");
    assertThat(keysOfTwoPurchases(riders)).hasSize(2 * riders.size()).doesNotHaveDuplicates();
  }

  private static List<Element> keysOfTwoPurchases(List<Letter> riders) throws IOException {
    List<Element> keys = new ArrayList<>();
    for (Letter rider : riders) {
      for (int purchase = 0; purchase < 2; purchase++) {
        Card desk = rider.atStrangeDesk();
        desk.trustOutdatedCard();
        desk.verifyPin(rider.pin());
        IssuanceCommands issuance = new IssuanceCommands(desk.session(), ISSUER.publicHalf());
        issuance.load(issuance.begin(1), List.of(new byte[0]));
        keys.add(UProveDriver.introduce(issuance, PrimeOrderGroup.p256(), new byte[32]).key());
      }
    }
    return keys;
  }
}
