package org.veilcard.conformance.compound;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.PowerCuts;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Offer;
import org.veilcard.credentials.Request;

/** A renewal reads the very credential that it replaces. */
class CarryOverPowerCutTest {
  @CardTest
  void someCutsLeaveTheOldCredentialOrTheNew(Rig rig) throws IOException {
    renew(rig, 7);
  }

  @Tag("exhaustive")
  @CardTest
  void soDoesEveryCut(Rig rig) throws IOException {
    renew(rig, 1);
  }

  private static void renew(Rig rig, int stride) throws IOException {
    Town town = new Town(rig);
    TestCard subject = town.card();
    Offer renewal =
        town.id
            .offer(Map.of("points", 0))
            .after(town.id.request())
            .carry("name", "name")
            .carry("born", "born");
    Request all = town.id.request("name", "born", "points");
    new PowerCuts(subject)
        .every(stride)
        .leaveOldOrNew(
            subject::asUser,
            card -> card.issue(renewal),
            () ->
                assertThat(subject.asUser().show(all).attributes())
                    .isIn(Town.PERSON, Town.personWith("points", 0L)));
  }
}
