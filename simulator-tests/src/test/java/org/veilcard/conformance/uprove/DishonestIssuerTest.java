package org.veilcard.conformance.uprove;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.credentials.Scheme.UPROVE_2048;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECCurve;
import org.veilcard.card.Card;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.card.uprove.UProveDriver;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardState;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.TypeDefinition;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.credentials.uprove.Element;
import org.veilcard.credentials.uprove.PrimeOrderGroup;
import org.veilcard.credentials.uprove.TokenSigner;
import org.veilcard.credentials.uprove.TokenSigner.Offer;

/** The card checks every element and every signature, and keeps nothing that fails. */
class DishonestIssuerTest {
  @CardTest({UPROVE_P256, UPROVE_2048})
  void refusesWhatIsNotAnElementInTheKey(Rig rig) throws IOException {
    TestCard card = rig.open();
    CardState empty = card.state();
    Card session = card.asUser();
    List<byte[]> key = TokenSale.key(rig).verifyingKey().elements();
    List<byte[]> invalid = invalidElements(TokenSale.group(rig));

    for (int i = 0; i < key.size() - 1; i++) {
      List<byte[]> crafted = new ArrayList<>(key);
      crafted.set(1 + i, invalid.get(i % invalid.size()));
      TypeDefinition definition = TypeDefinition.of(rig.scheme(), Samples.PASS, crafted);
      IssuanceCommands issuance = new IssuanceCommands(session.session(), definition, crafted);
      IssuanceCommands.Opening opening = issuance.begin(1);
      Expect.refusal(StatusWord.MALFORMED, () -> issuance.load(opening, TokenSale.values(rig)));
    }
    assertThat(card.state()).isEqualTo(empty);
  }

  /** The card takes P on trust, so x_t is known before g_0 is chosen. */
  @CardTest({UPROVE_P256, UPROVE_2048})
  void refusesAKeyThatMakesGammaOne(Rig rig) throws IOException {
    TestCard card = rig.open();
    CardState empty = card.state();
    Element g = TokenSale.group(rig).generator();
    CredentialType type = CredentialType.parse("crafted", "n:int");
    byte[] p = new byte[32];
    byte[] input = new FieldWriter().number(1, 1).number(32, 4).bytes(p).number(0, 4).toBytes();
    BigInteger exponents = Octets.number(Octets.sha256(input)).add(TWO);
    byte[] g0 = g.pow(exponents.negate()).cardBytes();
    List<byte[]> key = List.of(p, g0, g.cardBytes(), g.cardBytes());
    Card session = card.asUser();
    IssuanceCommands issuance =
        new IssuanceCommands(session.session(), TypeDefinition.of(rig.scheme(), type, key), key);

    issuance.load(issuance.begin(1), List.of(new byte[] {3}));
    issuance.step(0, g.cardBytes()).end();
    issuance.load(issuance.begin(1), List.of(new byte[] {2}));
    rig.stopOnJcardsim("returns the point at infinity, where a chip throws");
    Expect.refusal(StatusWord.MALFORMED, () -> issuance.step(0, g.cardBytes()));
    assertThat(card.state()).isEqualTo(empty);
  }

  @CardTest({UPROVE_P256, UPROVE_2048})
  void refusesWhatIsNotAnElementInEachStep(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(1);
    CardState before = card.state();
    Card session = card.asUser();
    PrimeOrderGroup group = TokenSale.group(rig);

    for (int step = 0; step <= 2; step++) {
      for (byte[] invalid : invalidElements(group)) {
        reach(step, rig, session);
        Expect.status(StatusWord.MALFORMED, session, Instruction.ISSUE_STEP.with(step, invalid));
      }
      reach(step, rig, session);
      byte[] cutShort = new byte[group.elementBytes() - 1];
      Expect.status(StatusWord.WRONG_LENGTH, session, Instruction.ISSUE_STEP.with(step, cutShort));
    }
    assertThat(card.state()).isEqualTo(before);
  }

  @CardTest({UPROVE_P256, UPROVE_2048})
  void refusesAWrongSignatureOnAFirstTokenAndOnALaterOne(Rig rig) throws IOException {
    TestCard card = rig.open();
    Element g = TokenSale.group(rig).generator();
    BigInteger q = TokenSale.group(rig).order();
    UnaryOperator<Element> same = UnaryOperator.identity();

    for (int stored = 0; stored <= 1; stored++) {
      CardState before = card.state();
      Card session = card.asUser();
      Expect.refusal(
          StatusWord.BAD_SIGNATURE, () -> sell(rig, session, g::times, same, same, ZERO));
      Expect.refusal(
          StatusWord.BAD_SIGNATURE, () -> sell(rig, session, same, g::times, same, ZERO));
      Expect.refusal(
          StatusWord.BAD_SIGNATURE, () -> sell(rig, session, same, same, g::times, ZERO));
      Expect.refusal(StatusWord.BAD_SIGNATURE, () -> sell(rig, session, same, same, same, ONE));
      new TokenSale(rig, session).sendZ().sign();
      Expect.status(
          StatusWord.MALFORMED, session, Instruction.ISSUE_STEP.with(3, Octets.fixed(q, 32)));
      assertThat(card.state()).isEqualTo(before);
      sell(rig, card.asUser(), same, same, same, ZERO);
    }
    assertThat(card.state().credentials().get(0).tokens()).isEqualTo(2);
  }

  @CardTest(UPROVE_P256)
  void refusesASignatureOnOtherValuesThanItWasGiven(Rig rig) throws IOException {
    TokenSale sale = new TokenSale(rig, rig.open().asUser());
    List<byte[]> others = new ArrayList<>(TokenSale.values(rig));
    others.set(0, new byte[] {9});
    TokenSigner signer = TokenSale.key(rig).begin(others);
    sale.issuance.step(0, signer.z().cardBytes());
    BigInteger r = signer.sign(offer -> UProveDriver.blind(sale.issuance, offer));

    Expect.refusal(StatusWord.BAD_SIGNATURE, () -> sale.issuance.step(3, Octets.fixed(r, 32)));
  }

  @CardTest(UPROVE_P256)
  void aResponseStoresOneTokenHoweverOftenItIsSent(Rig rig) throws IOException {
    TestCard card = rig.open();
    TokenSale sale = new TokenSale(rig, card.asUser()).sendZ();
    byte[] r = Octets.fixed(sale.sign(), 32);
    sale.issuance.step(3, r);

    Expect.refusal(StatusWord.WRONG_STATE, () -> sale.issuance.step(3, r));
    assertThat(card.state().credentials().get(0).tokens()).isOne();
  }

  @CardTest(UPROVE_P256)
  void refusesANumberMarkedByALeadingZero(Rig rig) throws IOException {
    Card session = rig.openWithPass(1).asUser();
    new IssuanceCommands(session.session(), rig.issuer().publicHalf()).begin(1);

    Expect.status(
        StatusWord.MALFORMED, session, Commands.issueValues(List.of(new byte[] {0, 2})).get(0));
  }

  private static void reach(int step, Rig rig, Card session) throws IOException {
    TokenSale sale = new TokenSale(rig, session);
    if (step > 0) {
      sale.sendZ();
    }
    if (step > 1) {
      sale.issuance.step(1, TokenSale.group(rig).generator().cardBytes());
    }
  }

  /** Issues one token, with each of the issuer's messages changed as given. */
  private static void sell(
      Rig rig,
      Card session,
      UnaryOperator<Element> z,
      UnaryOperator<Element> a,
      UnaryOperator<Element> b,
      BigInteger addedToR)
      throws IOException {
    TokenSale sale = new TokenSale(rig, session);
    sale.issuance.step(0, z.apply(sale.signer.z()).cardBytes());
    BigInteger r =
        sale.signer.sign(
            offer ->
                UProveDriver.blind(
                    sale.issuance, new Offer(a.apply(offer.a()), b.apply(offer.b()))));
    sale.issuance.step(3, Octets.fixed(r.add(addedToR).mod(TokenSale.group(rig).order()), 32));
  }

  private static List<byte[]> invalidElements(PrimeOrderGroup group) {
    int width = group.elementBytes();
    BigInteger g = Octets.number(group.generator().cardBytes());
    BigInteger allOnes = ONE.shiftLeft(8 * width).subtract(ONE);
    return Stream.of(ZERO, ONE, TWO, g.add(ONE), allOnes, nearlyValid(group))
        .map(number -> Octets.fixed(number, width))
        .toList();
  }

  /** On the curve, the point with x = 0 written with x = p. In the subgroup, -1, of order 2. */
  private static BigInteger nearlyValid(PrimeOrderGroup group) {
    if (group.equals(PrimeOrderGroup.p256())) {
      ECCurve curve = CustomNamedCurves.getByName("P-256").getCurve();
      BigInteger y = curve.getB().sqrt().toBigInteger();
      return curve.getField().getCharacteristic().shiftLeft(256).or(y);
    }
    // p is the common factor of two products and their residues.
    BigInteger g = Octets.number(group.generator().cardBytes());
    BigInteger inverse = Octets.number(group.generator().pow(ONE.negate()).cardBytes());
    BigInteger square = Octets.number(group.generator().pow(TWO).cardBytes());
    BigInteger p = g.multiply(inverse).subtract(ONE).gcd(g.multiply(g).subtract(square));
    assertThat(p.bitLength()).isEqualTo(2048);
    return p.subtract(ONE);
  }
}
