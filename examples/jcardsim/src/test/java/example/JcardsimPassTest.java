package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.veilcard.applet.UProveApplet;
import org.veilcard.card.Card;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Scheme;

class JcardsimPassTest {
  @Test
  void theAppletShowsATokenOnJcardsim() throws IOException {
    Card card = Card.connect(new JcardsimTransport(UProveApplet.class));
    card.personalise("2580", "13572468");
    card.verifyPin("2580");
    Issuer issuer = Issuer.demo(Scheme.UPROVE_P256, CredentialType.parse("ride", "zone:int"));
    card.issue(issuer, Map.of("zone", 3));

    assertEquals(Map.of("zone", 3L), card.show(issuer.request("zone")).attributes());
  }
}
