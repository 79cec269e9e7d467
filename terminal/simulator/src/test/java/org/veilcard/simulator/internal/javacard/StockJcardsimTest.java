package org.veilcard.simulator.internal.javacard;

import static org.assertj.core.api.Assertions.assertThat;

import com.licel.jcardsim.base.Simulator;
import com.licel.jcardsim.base.SimulatorRuntime;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Map;
import javacard.framework.AID;
import org.junit.jupiter.api.Test;
import org.veilcard.applet.VeilcardApplet;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.Exchange;
import org.veilcard.card.HolderCode;
import org.veilcard.card.Showing;
import org.veilcard.card.Timing;
import org.veilcard.card.Transport;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Scheme;

/**
 * The applet's own class files on jCardSim as published, without our rewriting or our engines. That
 * is a second reading of the Java Card API, and a chip that has none of the fast routes.
 */
class StockJcardsimTest {
  private static final String PIN = "1234";

  @Test
  void issuesAndShowsInsideAChannel() throws IOException {
    Issuer issuer =
        Issuer.demo(Scheme.IDEMIX_2048, CredentialType.parse("pass", "zone:int,age:int"));
    DeskKeys keys = DeskKeys.generate();
    Card card = Card.connect(install());
    card.personalise(PIN, "567890", keys, HolderCode.generate());
    assertThat(card.info().routes()).doesNotContain(CardInfo.Route.TRANSIENT_RSA_KEY);

    card.openDesk(keys);
    card.verifyAdminPin("567890");
    card.issue(issuer, Map.of("zone", 2, "age", 40));
    card.prepare(issuer.request("zone"), 1, progress -> {});
    Showing prepared = card.show(issuer.request("zone"));
    Showing fresh = card.show(issuer.request("age"));

    assertThat(prepared.prepared()).isTrue();
    assertThat(prepared.attributes()).isEqualTo(Map.of("zone", 2L));
    assertThat(fresh.prepared()).isFalse();
    assertThat(fresh.attributes()).isEqualTo(Map.of("age", 40L));
  }

  private static Transport install() {
    // Without this, jCardSim refuses any modulus with a small factor, such as the self-test's.
    System.setProperty("com.licel.jcardsim.bouncycastle.rsa.allow_unsafe_mod", "true");
    byte[] parameters = HexFormat.of().parseHex("0A" + "F05645494C4341524401" + "00" + "00");
    Simulator simulator = new Simulator(new SimulatorRuntime());
    simulator.installApplet(
        new AID(parameters, (short) 1, parameters[0]),
        VeilcardApplet.class,
        parameters,
        (short) 0,
        (byte) parameters.length);

    return new Transport() {
      @Override
      public Exchange transmit(byte[] command) {
        Timing untimed = new Timing(Timing.Basis.SIMULATOR, 0, 0);
        return new Exchange(command, simulator.transmitCommand(command), untimed);
      }

      @Override
      public boolean carriesExtendedLength() {
        return true;
      }

      @Override
      public void close() {}
    };
  }
}
