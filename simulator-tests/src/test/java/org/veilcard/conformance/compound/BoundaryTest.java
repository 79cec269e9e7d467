package org.veilcard.conformance.compound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo.ProofKind;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Inspector;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Offer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.credentials.uprove.PrimeOrderGroup;

/** The values at which a card's arithmetic has special cases. */
class BoundaryTest {
  private static final long MAX = Long.MAX_VALUE;
  private static final String EXTREMES = "zero:int,one:int,max:int,empty:text,long:text";
  private static final Map<String, Object> VALUES =
      Map.of("zero", 0L, "one", 1L, "max", MAX, "empty", "", "long", "é".repeat(64));

  @CardTest
  void inequalitiesHoldUpToTheirBoundAndNoFurther(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.INEQUALITIES);
    Issuer issuer = town.issuer("extremes", EXTREMES);
    Card card = town.card().asUser();
    card.issue(issuer, VALUES);

    List<String> truths =
        List.of(
            "zero>=0",
            "zero<=0",
            "zero<=" + MAX,
            "one>0",
            "one>=0",
            "one<=1",
            "max>=0",
            "max>=" + MAX,
            "max>" + (MAX - 2));
    Request all = truths.stream().reduce(issuer.request(), Request::where, (a, b) -> b);
    assertThat(card.show(all).disclosure().proved()).hasSameSizeAs(truths);
    for (String lie :
        List.of("zero>0", "zero>=" + MAX, "one<1", "one>=256", "max<" + MAX, "max<=0")) {
      Expect.refusal(StatusWord.FALSE_STATEMENT, () -> card.show(issuer.request().where(lie)));
    }
  }

  @CardTest
  void extremeValuesAreCarriedOverAndCompared(Rig rig) throws IOException {
    Town town = new Town(rig);
    Issuer source = town.issuer("extremes", EXTREMES);
    Issuer copy = town.issuer("copy", EXTREMES);
    Card card = town.card().asUser();
    card.issue(source, VALUES);

    Offer offer = copy.offer(Map.of()).after(source.request());
    Request equal = source.request().and(copy.request());
    for (Map.Entry<String, Object> value : VALUES.entrySet()) {
      String name = value.getKey();
      offer = offer.carry(name, name);
      equal =
          equal
              .where("copy.%s = extremes.%s".formatted(name, name))
              .where("copy.%s = '%s'".formatted(name, value.getValue()));
    }
    card.issue(offer);
    assertThat(card.show(equal).disclosure().proved()).hasSize(11);
    assertThat(card.show(Request.of(copy.publicHalf(), VALUES.keySet())).attributes())
        .isEqualTo(VALUES);
    Expect.refusal(StatusWord.FALSE_STATEMENT, () -> card.show(copy.request().where("zero = one")));
  }

  @CardTest
  void aCredentialIsRenewedFromItself(Rig rig) throws IOException {
    Town town = new Town(rig);
    Card card = town.card().asUser();
    card.issue(
        town.id
            .offer(Map.of("points", 0))
            .after(town.id.request())
            .carry("name", "name")
            .carry("born", "born"));
    assertThat(card.show(town.id.request("name", "born", "points")).attributes())
        .isEqualTo(Town.personWith("points", 0L));
  }

  @CardTest
  void extremeValuesAreEncrypted(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.INSPECTION);
    Issuer issuer = town.issuer("extremes", EXTREMES);
    Card card = town.card().asUser();
    card.issue(issuer, VALUES);
    Request request = issuer.request();
    for (String name : List.of("zero", "one", "empty", "long")) {
      request = request.inspect(name, Town.inspector().publicHalf(), "audit");
    }

    byte[] hash = Octets.sha256(("\1" + VALUES.get("long")).getBytes(UTF_8));
    assertThat(Town.inspector().reveal(request, card.show(request).proof()))
        .extracting(Inspector.Opening::value)
        .containsExactly(0L, 1L, "", HexFormat.of().formatHex(hash));
  }

  @CardTest
  void pseudonymsAreStableInAScopeAndDifferBetweenScopesAndCards(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.PSEUDONYMS);
    TestCard subject = town.card();
    List<String> scopes = List.of("a", "A", "x".repeat(128));
    List<String> first = pseudonyms(subject, scopes);

    subject.asAdmin().remove(town.id.publicHalf().typeId());
    assertThat(pseudonyms(subject, scopes)).isEqualTo(first).doesNotHaveDuplicates();
    assertThat(pseudonyms(rig.open(), scopes)).doesNotContainAnyElementsOf(first);
  }

  @CardTest
  void everyKindOfCardDerivesOnePseudonymFromOneSecret(Rig rig) throws IOException {
    TestCard subject = rig.blank();
    byte[] draws = new byte[1024];
    Arrays.fill(draws, (byte) 0x5A);
    subject.simulated().machine().supplyRandom(draws);
    subject.personalise();

    BigInteger secret = Octets.number(Arrays.copyOf(draws, 32));
    byte[] expected =
        PrimeOrderGroup.subgroup2048().scopeBase("café".getBytes(UTF_8)).pow(secret).cardBytes();
    assertThat(pseudonyms(subject, List.of("café")))
        .containsExactly(HexFormat.of().formatHex(Octets.sha256(expected)));
  }

  private static List<String> pseudonyms(TestCard subject, List<String> scopes) throws IOException {
    List<String> names = new ArrayList<>();
    for (String scope : scopes) {
      names.add(
          subject.asUser().show(Request.ofPseudonym(scope)).disclosure().pseudonym().orElseThrow());
    }
    return names;
  }
}
