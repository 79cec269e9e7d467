package org.veilcard.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.veilcard.card.Card;
import org.veilcard.conformance.fixture.ReleasedApplet;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;

/** Today's terminal and today's chip, with the applet of version 0.1.0. */
class ReleasedAppletTest {
  @Test
  void itBreaksEachPublishedLimitOfAnInstall() throws IOException {
    ReleasedApplet.blank().close();
    assertThatThrownBy(() -> ReleasedApplet.on(CardSpec.of(Platform.JAVA_CARD)))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll("no empty applet", "bytes of storage", "bytes of RAM");
  }

  @Test
  void aCardFlashedWithItStillListsAndShows() throws IOException {
    Card card = ReleasedApplet.testCard().personalise().asUser();
    Issuer issuer = Samples.issuer(Scheme.IDEMIX_1024, Samples.PASS);
    Samples.issue(card, issuer, Samples.VALUES, 1);
    Request request = issuer.request("zone");

    assertThat(card.list().value()).hasSize(1);
    assertThat(card.show(request).attributes()).isEqualTo(Samples.disclosedBy(request));
  }
}
