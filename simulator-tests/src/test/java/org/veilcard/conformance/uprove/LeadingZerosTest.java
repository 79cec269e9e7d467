package org.veilcard.conformance.uprove;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.credentials.Scheme.UPROVE_2048;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.math.BigInteger;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.veilcard.card.Card;
import org.veilcard.card.Showing;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.credentials.uprove.Element;
import org.veilcard.credentials.uprove.PrimeOrderGroup;

/** In a hash, coordinates keep their leading zeros and numbers lose them. No vector shows both. */
class LeadingZerosTest {
  @CardTest({UPROVE_P256, UPROVE_2048})
  void inTheTokensPublicKey(Rig rig) throws IOException {
    TestCard card = rig.open();
    Element gamma = keyOfTokenWith(ONE, rig, card);

    for (int offset : rig.scheme() == UPROVE_P256 ? List.of(0, 32) : List.of(0)) {
      BigInteger alpha = ONE;
      Element h = gamma;
      while (h.cardBytes()[offset] != 0) {
        alpha = alpha.add(ONE);
        h = h.times(gamma);
      }
      assertThat(keyOfTokenWith(alpha, rig, card)).isEqualTo(h);
    }
  }

  /** These follow from hashes, so the case takes tokens until it has met each, one in 256. */
  @Tag("exhaustive")
  @CardTest(UPROVE_P256)
  void inTheTokensSignature(Rig rig) throws IOException {
    Card card = rig.open().asUser();
    Set<String> waiting = new HashSet<>(Set.of("sCp", "sRp"));

    while (!waiting.isEmpty()) {
      rig.issue(card, 1);
      Showing showing = card.show(rig.request("zone", "student", "name", "note"));
      assertThat(showing.attributes()).hasSize(4);
      waiting.removeIf(field -> tokenField(showing, field).length < PrimeOrderGroup.SCALAR_BYTES);
    }
  }

  /** Issues a token with this alpha, has its showing verified, and returns its h. */
  private static Element keyOfTokenWith(BigInteger alpha, Rig rig, TestCard card)
      throws IOException {
    Card session = card.asUser();
    card.simulated().machine().supplyRandom(Octets.fixed(alpha, PrimeOrderGroup.SCALAR_BYTES));
    rig.issue(session, 1);
    PrimeOrderGroup group = TokenSale.group(rig);
    int bits = Byte.SIZE * group.elementBytes();
    BigInteger h = Octets.number(tokenField(session.show(rig.request("zone")), "h"));
    return group.fromCardBytes(Octets.fixed(h.mod(ONE.shiftLeft(bits)), group.elementBytes()));
  }

  private static byte[] tokenField(Showing showing, String name) {
    String text = Json.parse(showing.proof().toJson()).at("/proofs/0/upt/" + name).asText();
    return Base64.getUrlDecoder().decode(text);
  }
}
