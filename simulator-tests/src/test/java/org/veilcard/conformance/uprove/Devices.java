package org.veilcard.conformance.uprove;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;

/** The sample pass as a Device-protected type, on the cards that have a Device key. */
final class Devices {
  static final CredentialType TYPE = Samples.type("member").deviceProtected();

  /** The Device step of an issuance. */
  static final WireCommand STEP = Instruction.ISSUE_STEP.with(0xFF, new byte[32]);

  private Devices() {}

  static Issuer issuer(Rig rig) {
    return Samples.issuer(rig.scheme(), TYPE);
  }

  static boolean isCapable(TestCard card) throws IOException {
    return card.connect().info().proofs().contains(CardInfo.ProofKind.DEVICE);
  }

  /** Skips the case unless the card has the Device key and commitments. */
  static TestCard capable(TestCard card) throws IOException {
    assumeTrue(isCapable(card), "the card lacks U-Prove's Device key");
    return card;
  }

  /** Issues that many Device tokens with the sample values. */
  static TestCard stock(Rig rig, TestCard card, int tokens) throws IOException {
    Samples.issue(capable(card).asUser(), issuer(rig), Samples.VALUES, tokens);
    return card;
  }

  /** Takes an issuance as far as its first step. */
  static void load(Rig rig, Card card) throws IOException {
    IssuanceCommands issuance = new IssuanceCommands(card.session(), issuer(rig).publicHalf());
    issuance.load(issuance.begin(1), TokenSale.values(rig));
  }

  static String pseudonym(Card card, Request request, String scope) throws IOException {
    return card.show(request.pseudonym(scope)).disclosure().pseudonym().orElseThrow();
  }

  /** The tokens of the first credential. */
  static int tokens(TestCard card) throws IOException {
    return card.asUser().list().value().get(0).tokens();
  }
}
