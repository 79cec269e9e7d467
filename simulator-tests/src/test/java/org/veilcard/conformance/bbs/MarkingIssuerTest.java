package org.veilcard.conformance.bbs;

import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.credentials.Scheme.BBS;

import java.io.IOException;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.bouncycastle.crypto.bls.BLS12_381G1;
import org.bouncycastle.math.ec.ECAlgorithms;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.ECFieldElement;
import org.bouncycastle.math.ec.ECPoint;
import org.veilcard.card.Audit;
import org.veilcard.card.Card;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.IssuerSession;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.TypeDefinition;
import org.veilcard.credentials.bbs.BbsDomain;
import org.veilcard.credentials.bbs.BbsSecretKey;
import org.veilcard.credentials.bbs.BbsSigningKey;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;
import org.veilcard.simulator.Quirk;

/** Each way in which an issuer could mark a card that cannot pair fails, or shows in the audit. */
class MarkingIssuerTest {
  private static final CredentialType TYPE = CredentialType.parse("club", "level:int");
  private static final Map<String, Object> VALUES = Map.of("level", 3L);
  private static final ECCurve CURVE = BLS12_381G1.createCurve();
  private static final int POINT = 96;
  private static final int W1 = 1;

  private final Issuer issuer = Samples.issuer(BBS, TYPE);
  private final PublicIssuer published = issuer.publicHalf();
  private final BbsSecretKey key = ((BbsSigningKey) issuer.signingKey()).secret();
  private final BbsSecretKey keyForOneRider = BbsSecretKey.generate(new SecureRandom());

  @CardTest(BBS)
  void aSignatureUnderAKeyForOneRiderIsRefused(Rig rig) throws IOException {
    Card desk = rig.operator().asDesk();
    for (Issuer each : List.of(issuer, issuer.derive(TYPE.asPass()))) {
      RawIssuance raw = new RawIssuance(desk, each, VALUES);
      raw.load();
      byte[] marked = raw.sign(keyForOneRider);
      Expect.refusal(StatusWord.BAD_SIGNATURE, () -> raw.accept(marked));
      assertThat(desk.list().value())
          .noneMatch(held -> held.typeId().equals(each.publicHalf().typeId()));

      raw.load();
      raw.accept(raw.sign(key));
    }
  }

  /** The card would take that signature if W1 were the rider's key, so W1 must belong to W. */
  @CardTest(BBS)
  void aPublishedKeyWhoseHalvesDifferIsRefusedAndAudited(Rig rig) throws IOException {
    G1Point otherW1 = G1Point.GENERATOR.times(Bls12381.decodeScalar(keyForOneRider.encode()));
    List<byte[]> elements = elementsWith(W1, otherW1.coordinates());
    TypeDefinition definition = TypeDefinition.of(BBS, TYPE, elements);
    G1Point trueW1 = G1Point.GENERATOR.times(Bls12381.decodeScalar(key.encode()));
    PublicIssuer twoFaced =
        PublicIssuer.fromBytes(
            new String(published.toBytes(), UTF_8)
                .replace(trueW1.toString(), otherW1.toString())
                .replace(
                    published.keyFingerprint(),
                    HexFormat.of().formatHex(definition.keyFingerprint()))
                .getBytes(UTF_8));
    Card card = rig.open().asUser();

    try (IssuerSession session = issuer.begin(VALUES)) {
      IssuanceTerms honest = session.terms();
      IssuanceTerms terms =
          new IssuanceTerms(twoFaced, honest.values(), honest.basis(), honest.carried(), 0, 1);
      assertThatThrownBy(() -> card.receive(terms, session, step -> {}))
          .isInstanceOf(RefusedException.class)
          .hasMessageContaining("not the key that verifiers use");
    }

    RawIssuance raw = new RawIssuance(card, issuer, VALUES);
    raw.load(definition, elements);
    raw.accept(raw.sign(keyForOneRider));
    assertWarns(card, twoFaced, "could mark its holders");
    assertWarns(card, published, "a key that is not published");
  }

  @CardTest(BBS)
  void aSignatureWithAComponentOutsideG1IsRefused(Rig rig) throws IOException {
    Card card = rig.open().asUser();
    for (ECPoint mark : marks()) {
      assertRefusesMarkedSignature(card, mark);
    }
  }

  /** With a single check, all twelve tries would be refused once in 130 runs. */
  @CardTest(BBS)
  void evenOnAChipThatBlindsItsScalars(Rig rig) throws IOException {
    rig.open();
    Card card = rig.blank(spec -> spec.with(Quirk.BLINDS_SCALARS)).personalise().asUser();
    for (int attempt = 0; attempt < 12; attempt++) {
      assertRefusesMarkedSignature(card, CURVE.createPoint(ZERO, TWO));
    }
    card.issue(issuer, VALUES);
  }

  @CardTest(BBS)
  void noPointOfTheKeyMayLieOutsideG1(Rig rig) throws IOException {
    Card card = rig.open().asUser();
    List<byte[]> honest = published.verifyingKey().elements();
    for (int index = W1; index < honest.size(); index++) {
      byte[] offCurve = honest.get(index).clone();
      offCurve[POINT - 1] ^= 2;
      for (byte[] bad :
          List.of(withMark(honest.get(index), marks().get(1)), offCurve, new byte[POINT])) {
        List<byte[]> elements = elementsWith(index, bad);
        TypeDefinition matching = TypeDefinition.of(BBS, TYPE, elements);
        Expect.refusal(
            StatusWord.MALFORMED,
            () -> new RawIssuance(card, issuer, VALUES).load(matching, elements));
      }
    }
  }

  @CardTest(BBS)
  void aDomainOrGeneratorOfItsChoiceChangesTheFingerprint(Rig rig) throws IOException {
    Card card = rig.open().asUser();
    List<byte[]> honest = published.verifyingKey().elements();
    for (int index = 0; index < honest.size(); index++) {
      byte[] chosen = index == 0 ? honest.get(0).clone() : G1Point.GENERATOR.coordinates();
      chosen[31] ^= (byte) (index == 0 ? 1 : 0);
      List<byte[]> elements = elementsWith(index, chosen);
      Expect.refusal(
          StatusWord.MALFORMED,
          () -> new RawIssuance(card, issuer, VALUES).load(published.definition(), elements));
    }

    // Under a fingerprint of its own, the card takes a header that names its holder.
    BbsDomain personal = new BbsDomain(key.publicKey(), "rider 4711".getBytes(UTF_8), 2);
    List<byte[]> elements = elementsWith(2, personal.base().coordinates());
    System.arraycopy(Bls12381.encodeScalar(personal.scalar()), 0, elements.get(0), 0, 32);
    RawIssuance raw = new RawIssuance(card, issuer, VALUES);
    raw.load(TypeDefinition.of(BBS, TYPE, elements), elements);
    raw.accept(raw.sign(key, personal));
    assertWarns(card, published, "a key that is not published");
  }

  @CardTest(BBS)
  void everyFieldOfTheDeliveryIsChecked(Rig rig) throws IOException {
    Card card = rig.open().asUser();
    for (int field = POINT; field < 2 * POINT; field += 32) {
      int start = field;
      assertRefuses(card, StatusWord.BAD_SIGNATURE, data -> data[start + 31] ^= 1);
      assertRefuses(
          card, StatusWord.MALFORMED, data -> Arrays.fill(data, start, start + 32, (byte) 0));
      assertRefuses(
          card,
          StatusWord.MALFORMED,
          data -> System.arraycopy(Bls12381.ORDER.toByteArray(), 0, data, start, 32));
    }
    byte[] otherPoint = G1Point.GENERATOR.coordinates();
    assertRefuses(
        card, StatusWord.BAD_SIGNATURE, data -> System.arraycopy(otherPoint, 0, data, 0, POINT));
  }

  private void assertRefusesMarkedSignature(Card card, ECPoint mark) throws IOException {
    assertRefuses(
        card,
        StatusWord.MALFORMED,
        data -> System.arraycopy(withMark(data, mark), 0, data, 0, POINT));
  }

  private void assertRefuses(Card card, int status, Consumer<byte[]> change) throws IOException {
    RawIssuance raw = new RawIssuance(card, issuer, VALUES);
    raw.load();
    byte[] data = raw.sign(key);
    change.accept(data);
    Expect.refusal(status, () -> raw.accept(data));
    assertThat(card.list().value()).isEmpty();
  }

  private static void assertWarns(Card card, PublicIssuer issuer, String words) throws IOException {
    assertThat(card.audit(List.of(issuer)).value().findings())
        .anyMatch(each -> each.level() == Audit.Level.WARNING && each.text().contains(words));
  }

  private List<byte[]> elementsWith(int index, byte[] element) {
    List<byte[]> elements = new ArrayList<>(published.verifyingKey().elements());
    elements.set(index, element);
    return elements;
  }

  /** A point of order 3, and one of a large order that divides the cofactor. */
  private static List<ECPoint> marks() {
    ECFieldElement x = CURVE.fromBigInteger(BigInteger.valueOf(4));
    ECFieldElement y = x.square().multiply(x).add(CURVE.getB()).sqrt();
    ECPoint anywhere = CURVE.createPoint(x.toBigInteger(), y.toBigInteger());
    return List.of(
        CURVE.createPoint(ZERO, TWO), ECAlgorithms.referenceMultiply(anywhere, BLS12_381G1.ORDER));
  }

  /** Adds a mark to the point that starts these bytes. */
  private static byte[] withMark(byte[] point, ECPoint mark) {
    ECPoint sum =
        CURVE
            .createPoint(new BigInteger(1, point, 0, 48), new BigInteger(1, point, 48, 48))
            .add(mark);
    return Arrays.copyOfRange(sum.getEncoded(false), 1, 1 + POINT);
  }
}
