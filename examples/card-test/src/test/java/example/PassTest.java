package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.veilcard.card.Card;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;

class PassTest {
  @Test
  void theVerifierLearnsTheZoneAndNothingElse() throws IOException {
    CredentialType pass = CredentialType.parse("pass", "zone:int,name:text");
    Issuer issuer = Issuer.demo(Scheme.IDEMIX_2048, pass);
    // For a physical card: CardReader.named("ACR").connect()
    try (SimulatedCard chip = SimulatedCard.blank(Platform.JAVA_CARD)) {
      Card card = Card.connect(chip);
      card.personalise("1234", "87654321");
      card.verifyPin("1234");
      card.issue(issuer, Map.of("zone", 2, "name", "A. Rider"));

      assertEquals(Map.of("zone", 2L), card.show(issuer.request("zone")).attributes());
    }
  }
}
