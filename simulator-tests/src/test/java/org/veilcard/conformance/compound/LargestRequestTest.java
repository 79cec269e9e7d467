package org.veilcard.conformance.compound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo.ProofKind;
import org.veilcard.card.Issued;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Inspector;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Request;

/** A request at every limit at once fits a card's challenge, a desk's channel and a proof file. */
@Tag("exhaustive")
class LargestRequestTest {
  private static final int ATTRIBUTES = 9;
  private static final String INTEGERS =
      IntStream.range(0, ATTRIBUTES)
          .mapToObj(i -> "a" + i + ":int")
          .collect(Collectors.joining(","));

  @CardTest(IDEMIX_2048)
  void isShownSavedAndBuiltOn(Rig rig) throws IOException {
    Town town =
        new Town(
            rig,
            ProofKind.PSEUDONYMS,
            ProofKind.INEQUALITIES,
            ProofKind.REVOCATION,
            ProofKind.INSPECTION);
    Card card = town.operatorCard().asUser();
    Map<String, Object> values = new HashMap<>();
    IntStream.range(0, ATTRIBUTES).forEach(i -> values.put("a" + i, Long.MAX_VALUE - i));

    Request request = town.id.request().pseudonym("s".repeat(128));
    for (int i = 0; i < 4; i++) {
      CredentialType type = CredentialType.parse("t" + i, INTEGERS);
      Issuer issuer = Issuer.demo(IDEMIX_2048, i < 3 ? type.revocable() : type);
      card.issue(issuer.offer(values));
      request =
          request
              .and(issuer.request())
              .inspect("t" + i + ".a" + i, Town.inspector().publicHalf(), "audit");
      for (int j = 0; j < 4; j++) {
        request = request.where("t" + i + ".a" + j + " > " + j);
      }
    }

    Proof saved = Proof.fromJson(card.show(request).proof().toJson());
    assertThat(Town.inspector().reveal(request, saved))
        .extracting(Inspector.Opening::value)
        .containsExactly(values.get("a0"), values.get("a1"), values.get("a2"), values.get("a3"));

    Issuer badge = town.issuer("badge", "n:int");
    Issued issued = card.issue(badge.offer(Map.of()).after(request).carry("n", "t0.a8"));
    assertThat(issued.shown().orElseThrow().proved()).hasSize(1 + 3 + 16 + 4 + 1);
    assertThat(card.show(badge.request("n")).attributes()).containsEntry("n", values.get("a8"));
  }
}
