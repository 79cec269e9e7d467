package org.veilcard.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.conformance.fixture.Samples.VALUES;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.veilcard.card.Card;
import org.veilcard.card.Showing;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.idemix.IdemixDriver;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.gabi.Gabi;
import org.veilcard.credentials.AttributeValues;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.idemix.Commitment;

/** gabi, an independent implementation of Idemix, as the card's issuer and verifier. */
@Tag("exhaustive")
class GabiCardTest {
  @CardTest({IDEMIX_1024, IDEMIX_2048})
  void gabiIssuesAndAcceptsEveryDisclosureSetFreshAndPrepared(Rig rig) throws IOException {
    try (Gabi gabi = Gabi.start(rig.issuer())) {
      Card card = rig.open().asUser();
      issue(gabi, rig, card);
      for (Request request : Samples.everyRequest(rig.issuer())) {
        Showing fresh = card.show(request);
        Samples.prepare(card, request, 1);
        Showing prepared = card.show(request);
        assertThat(List.of(fresh.prepared(), prepared.prepared())).containsExactly(false, true);
        assertThat(gabi.verifies(fresh.proof())).as("fresh " + request).isTrue();
        assertThat(gabi.verifies(prepared.proof())).as("prepared " + request).isTrue();
        assertThat(fresh.attributes())
            .isEqualTo(prepared.attributes())
            .isEqualTo(Samples.disclosedBy(request));
      }
    }
  }

  private static void issue(Gabi gabi, Rig rig, Card card) throws IOException {
    List<byte[]> values = AttributeValues.encode(rig.scheme(), Samples.PASS, VALUES);
    IssuanceCommands issuance = new IssuanceCommands(card.session(), rig.issuer().publicHalf());
    issuance.load(issuance.begin(1), values);
    byte[] context = rig.request().context();
    byte[] nonce = Aes.randomBlock();
    IdemixDriver idemix = new IdemixDriver();
    Commitment commitment = idemix.commit(issuance, context, nonce);
    idemix.deliver(issuance, gabi.issue(context, nonce, commitment, values));
  }
}
