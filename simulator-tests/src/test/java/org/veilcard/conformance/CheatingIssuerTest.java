package org.veilcard.conformance;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.conformance.fixture.Samples.VALUES;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.veilcard.card.Card;
import org.veilcard.card.idemix.IdemixDriver;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardState;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.AttributeValues;
import org.veilcard.credentials.TypeDefinition;
import org.veilcard.credentials.idemix.Commitment;
import org.veilcard.credentials.idemix.IdemixParameters;
import org.veilcard.credentials.idemix.IdemixSigningKey;
import org.veilcard.credentials.idemix.IssuerSignature;
import org.veilcard.credentials.spi.Octets;

/** An Idemix issuer whose key, signature or proof is wrong leaves no trace on the card. */
class CheatingIssuerTest {
  @CardTest({IDEMIX_1024, IDEMIX_2048})
  void anEvenOrOutOfRangeExponentIsRefused(Rig rig) throws IOException {
    BigInteger floor = IdemixParameters.of(rig.scheme()).eFloor();
    TestCard card = rig.open();
    for (BigInteger e :
        List.of(
            floor.add(TWO),
            floor,
            floor.subtract(ONE),
            floor.setBit(119).add(ONE),
            floor.setBit(300).add(ONE),
            floor.add(floor).add(floor).add(ONE),
            BigInteger.valueOf(3),
            ZERO)) {
      refuses(
          rig,
          card,
          StatusWord.MALFORMED,
          s -> new IssuerSignature(s.a(), e, s.v(), s.c(), s.se()));
    }
    // The two ends of the range pass that check, and fail only as signatures.
    for (BigInteger e : List.of(floor.add(ONE), floor.setBit(119).subtract(ONE))) {
      refuses(
          rig,
          card,
          StatusWord.BAD_SIGNATURE,
          s -> new IssuerSignature(s.a(), e, s.v(), s.c(), s.se()));
    }
  }

  @CardTest
  void aNumberOutOfRangeIsRefused(Rig rig) throws IOException {
    BigInteger n = modulus(rig);
    TestCard card = rig.open();
    for (BigInteger a : List.of(ZERO, ONE, n)) {
      refuses(
          rig,
          card,
          StatusWord.MALFORMED,
          s -> new IssuerSignature(a, s.e(), s.v(), s.c(), s.se()));
    }
    int vBits = IdemixParameters.of(rig.scheme()).vBits();
    refuses(
        rig,
        card,
        StatusWord.MALFORMED,
        s -> new IssuerSignature(s.a(), s.e(), s.v().setBit(vBits), s.c(), s.se()));
    refuses(
        rig, card, StatusWord.MALFORMED, s -> new IssuerSignature(s.a(), s.e(), s.v(), s.c(), n));
  }

  @CardTest
  void aWrongSignatureOrProofLeavesTheOlderCredential(Rig rig) throws IOException {
    BigInteger n = modulus(rig);
    TestCard card = rig.openWithPass(1);
    Samples.prepare(card.asUser(), rig.request("zone"), 1);
    List<UnaryOperator<IssuerSignature>> cheats =
        List.of(
            s -> new IssuerSignature(s.a().flipBit(7), s.e(), s.v(), s.c(), s.se()),
            s -> new IssuerSignature(n.subtract(s.a()), s.e(), s.v(), s.c(), s.se()),
            s -> new IssuerSignature(s.a(), s.e(), s.v().flipBit(0), s.c(), s.se()),
            s -> new IssuerSignature(s.a(), s.e(), s.v().flipBit(1500), s.c(), s.se()),
            s -> new IssuerSignature(s.a(), s.e(), s.v(), s.c().flipBit(255), s.se()),
            s -> new IssuerSignature(s.a(), s.e(), s.v(), s.c(), s.se().flipBit(0)),
            s -> new IssuerSignature(s.a(), s.e(), s.v(), ZERO, ZERO));
    for (UnaryOperator<IssuerSignature> cheat : cheats) {
      refuses(rig, card, StatusWord.BAD_SIGNATURE, cheat);
    }
    assertThat(card.connect().show(rig.request("zone")).attributes()).containsEntry("zone", 2L);
  }

  @CardTest
  void aSignatureOnOtherValuesIsRefused(Rig rig) throws IOException {
    TestCard card = rig.open();
    for (Map<String, Object> other :
        List.of(Samples.valuesWith("zone", 3), Samples.valuesWith("note", "x".repeat(40)))) {
      Expect.refusal(
          StatusWord.BAD_SIGNATURE,
          () -> issue(rig, card.asUser(), other, UnaryOperator.identity()));
    }
    issue(rig, card.asUser(), VALUES, UnaryOperator.identity());
    assertThat(card.state().values()).containsExactly(VALUES);
  }

  @CardTest
  void aMalformedKeyIsRefusedEvenUnderItsOwnFingerprint(Rig rig) throws IOException {
    TestCard card = rig.open();
    CardState empty = card.state();
    BigInteger n = modulus(rig);
    BigInteger six = BigInteger.valueOf(6);
    BigInteger oddMultipleOfThree = n.subtract(n.mod(six)).add(BigInteger.valueOf(3));
    BigInteger tooShort = n.clearBit(1023).divide(six).multiply(six).add(ONE);
    BigInteger even = oddMultipleOfThree.add(ONE);
    Map<Integer, List<BigInteger>> wrong =
        Map.of(
            0,
            List.of(even, oddMultipleOfThree, tooShort),
            1,
            List.of(ZERO),
            2,
            List.of(ONE),
            8,
            List.of(n));
    wrong.forEach(
        (index, numbers) -> {
          for (BigInteger number : numbers) {
            // Small bases suit any modulus, so that only the one element is at fault.
            List<byte[]> key = new ArrayList<>(Collections.nCopies(9, Octets.fixed(TWO, 128)));
            key.set(0, Octets.fixed(n, 128));
            key.set(index, Octets.fixed(number, 128));
            Expect.refusal(
                StatusWord.MALFORMED,
                () -> {
                  IssuanceCommands issuance =
                      new IssuanceCommands(
                          card.asUser().session(),
                          TypeDefinition.of(rig.scheme(), Samples.PASS, key),
                          key);
                  issuance.load(issuance.begin(1), encode(rig, VALUES));
                });
          }
        });
    assertThat(card.state()).isEqualTo(empty);
  }

  private static void refuses(
      Rig rig, TestCard card, int status, UnaryOperator<IssuerSignature> cheat) throws IOException {
    CardState before = card.state();
    Expect.refusal(status, () -> issue(rig, card.asUser(), VALUES, cheat));
    assertThat(card.state()).isEqualTo(before);
  }

  /** Tells the card {@link Samples#VALUES}, whatever it signs. */
  private static void issue(
      Rig rig, Card card, Map<String, Object> signed, UnaryOperator<IssuerSignature> cheat)
      throws IOException {
    IssuanceCommands issuance = new IssuanceCommands(card.session(), rig.issuer().publicHalf());
    issuance.load(issuance.begin(1), encode(rig, VALUES));
    var signer = ((IdemixSigningKey) rig.issuer().signingKey()).begin(encode(rig, signed));
    IdemixDriver idemix = new IdemixDriver();
    Commitment commitment = idemix.commit(issuance, signer.context(), signer.nonce());
    idemix.deliver(issuance, cheat.apply(signer.sign(commitment)));
  }

  private static List<byte[]> encode(Rig rig, Map<String, Object> values) {
    return AttributeValues.encode(rig.scheme(), Samples.PASS, values);
  }

  private static BigInteger modulus(Rig rig) {
    return Octets.number(rig.issuer().publicHalf().verifyingKey().elements().get(0));
  }
}
