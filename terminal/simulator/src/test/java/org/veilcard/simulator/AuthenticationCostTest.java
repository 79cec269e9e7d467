package org.veilcard.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilcard.card.Card;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.GateSession;
import org.veilcard.card.HolderCode;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;

/** What a gate's channel adds to a prepared showing, modelled on the J3R180 at 424 kbit/s. */
class AuthenticationCostTest {
  private static final String PIN = "1234";
  private static final String TEXT = "x".repeat(31);
  private static final Map<String, String> VALUES =
      Map.of("a", TEXT, "b", TEXT, "c", TEXT, "d", TEXT, "e", TEXT);

  @ParameterizedTest
  @EnumSource(names = {"IDEMIX_2048", "UPROVE_P256"})
  void isAtMostThirtyMilliseconds(Scheme scheme) throws IOException {
    Issuer issuer =
        Issuer.demo(scheme, CredentialType.parse("pass", "a:text,b:text,c:text,d:text,e:text"));
    Request request = issuer.request("a", "b");
    DeskKeys keys = DeskKeys.generate();
    try (var openCard = SimulatedCard.blank(Platform.JAVA_CARD);
        var operatorCard = SimulatedCard.blank(Platform.JAVA_CARD)) {
      Card open = Card.connect(openCard);
      open.personalise(PIN, "567890");
      open.verifyPin(PIN);
      stock(open, issuer, request);
      Card guarded = Card.connect(operatorCard);
      guarded.personalise(PIN, "567890", keys, HolderCode.generate());
      guarded.openDesk(keys);
      guarded.verifyAdminPin("567890");
      stock(guarded, issuer, request);

      // A tap starts a session of its own.
      open = Card.connect(openCard);
      double inTheClear =
          open.selection().timing().totalMs() + open.show(request).transcript().timing().totalMs();
      GateSession gate = GateSession.open(operatorCard, keys.gateKeys());
      gate.session().call(ShowCommands.showCommand(request, new byte[16]));

      assertThat(gate.takeTranscript().timing().totalMs() - inTheClear).isBetween(0.0, 30.0);
    }
  }

  private static void stock(Card card, Issuer issuer, Request request) throws IOException {
    card.issue(issuer, VALUES);
    card.prepare(request, 1, progress -> {});
  }
}
