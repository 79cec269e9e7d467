package org.veilcard.conformance.uprove;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.veilcard.conformance.fixture.Expect.refusal;
import static org.veilcard.conformance.fixture.Expect.status;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.UPROVE_2048;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.veilcard.card.Card;
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.uprove.PrimeOrderGroup;

/** What a card refuses of the Device step and of SHOW 1. No refusal costs a token. */
class DeviceRefusalTest {
  private static final int ZONE = 1 << 1;
  private static final int BORN = 1 << 2;
  private static final byte[] NONE = {};

  @CardTest(UPROVE_P256)
  void whatIdentifiesTheCardOrIsGuardedNeedsTheUserPin(Rig rig) throws IOException {
    TestCard card = Devices.stock(rig, rig.operator(), 1);
    Request zone = Devices.issuer(rig).request("zone");
    Issuer unguarded =
        Samples.issuer(rig.scheme(), CredentialType.parse("club", "n:int").deviceProtected());

    Card session = card.asAdmin();
    refusal(StatusWord.NOT_ALLOWED, () -> session.show(zone.pseudonym("library")));
    refusal(StatusWord.NOT_ALLOWED, () -> session.show(zone.commit("born")));
    refusal(StatusWord.NOT_ALLOWED, () -> session.issue(unguarded, Map.of("n", 1)));
    assertThat(card.asDesk().show(zone.commit("student")).disclosure().commitments()).hasSize(1);
  }

  @CardTest(UPROVE_P256)
  void gatesAndHoldersGetNoStatements(Rig rig) throws IOException {
    TestCard card = Devices.stock(rig, rig.operator(), 1);
    Issuer issuer = Devices.issuer(rig);

    status(StatusWord.NOT_ALLOWED, card.asGate(), show(issuer, 0, ZONE, "", NONE));
    status(StatusWord.NOT_ALLOWED, card.asGate(), show(issuer, 0, 0, "a", hint("a")));
    status(StatusWord.NOT_ALLOWED, card.asHolder(), show(issuer, 0, 0, "a", hint("a")));
    assertThat(Devices.tokens(card)).isOne();
  }

  @CardTest({UPROVE_P256, UPROVE_2048})
  void malformedStatements(Rig rig) throws IOException {
    TestCard subject = Devices.stock(rig, rig.open(), 1);
    Card card = subject.asUser();
    Issuer issuer = Devices.issuer(rig);
    byte[] hint = TokenSale.group(rig).scopeHint("a".getBytes(UTF_8));
    status(StatusWord.NO_CREDENTIAL, card, show(rig.issuer(), 0, ZONE, "", NONE));
    rig.issue(card, 1);

    for (int committed : new int[] {0, 1, ZONE, 1 << 6, 0x8000 | BORN}) {
      status(StatusWord.MALFORMED, card, show(issuer, ZONE, committed, "", NONE));
    }
    status(StatusWord.MALFORMED, card, show(issuer, 1, BORN, "", NONE));
    status(StatusWord.MALFORMED, card, show(issuer, 0, 0, "a".repeat(129), hint));
    status(StatusWord.MALFORMED, card, show(rig.issuer(), 0, 0, "a", hint));
    byte[] good = show(issuer, 0, ZONE, "a", hint).data();
    for (int length = 1; length <= good.length + 1; length++) {
      if (length != good.length) {
        status(
            StatusWord.WRONG_LENGTH, card, Instruction.SHOW.with(1, Arrays.copyOf(good, length)));
      }
    }
    status(StatusWord.OK, card, Instruction.SHOW.with(1, good));
    status(StatusWord.NO_TOKEN, card, Instruction.SHOW.with(1, good));
  }

  @CardTest(UPROVE_P256)
  void aHintGivesTheScopesOwnPointOrNothing(Rig rig) throws IOException {
    TestCard subject = Devices.stock(rig, rig.open(), 1);
    Card card = subject.asUser();
    Issuer issuer = Devices.issuer(rig);
    String scope = scopeWhere("01", counter -> counter == 1);
    byte[] own = hint(scope);
    BigInteger y = new BigInteger(1, own, 1, 32);
    BigInteger p = CustomNamedCurves.getByName("P-256").getCurve().getField().getCharacteristic();
    // With three digits, this scope's input for 101 would be that of the longer scope for 1.
    BigInteger longersY = new BigInteger(1, hint(scope + "01"), 1, 32);

    for (byte[] wrong :
        new byte[][] {
          hint(own[0], p.subtract(y)),
          hint(own[0], y.flipBit(0)),
          hint(own[0], BigInteger.ZERO),
          hint(own[0], p),
          hint(own[0] + 1, y),
          hint(own[0] + 128, y),
          hint(101, longersY),
          hint(scope + "01")
        }) {
      status(StatusWord.MALFORMED, card, show(issuer, 0, 0, scope, wrong));
    }
    assertThat(Devices.pseudonym(card, issuer.request(), scopeWhere("", counter -> counter > 9)))
        .hasSize(64);
  }

  @CardTest(UPROVE_P256)
  void theDeviceStepComesOnceAndFirst(Rig rig) throws IOException {
    Card card = Devices.capable(rig.open()).asUser();
    WireCommand z = Instruction.ISSUE_STEP.with(0, TokenSale.group(rig).generator().cardBytes());

    Devices.load(rig, card);
    status(StatusWord.WRONG_STATE, card, z);
    Devices.load(rig, card);
    status(StatusWord.WRONG_LENGTH, card, Instruction.ISSUE_STEP.with(0xFF, new byte[31]));
    Devices.load(rig, card);
    status(StatusWord.OK, card, Devices.STEP);
    status(StatusWord.WRONG_STATE, card, Devices.STEP);
    new TokenSale(rig, card);
    status(StatusWord.WRONG_STATE, card, Devices.STEP);
  }

  @CardTest(UPROVE_P256)
  void statementsNeedFreePages(Rig rig) throws IOException {
    Devices.capable(rig.open());
    TestCard card = rig.blank(spec -> spec.withPoolPages(12)).personalise();
    Request zone = Devices.issuer(rig).request("zone");
    refusal(StatusWord.FULL, () -> Devices.stock(rig, card, 12));
    int tokens = Devices.tokens(card);

    refusal(StatusWord.FULL, () -> card.asUser().show(zone.pseudonym("library")));
    assertThat(Devices.tokens(card)).isEqualTo(tokens);
    card.asUser().show(zone);
    assertThat(Devices.pseudonym(card.asUser(), zone, "library")).hasSize(64);
  }

  @CardTest(IDEMIX_1024)
  void idemixHasNeitherDeviceNorCommitments(Rig rig) throws IOException {
    Card card = rig.openWithPass(1).asUser();
    byte[] definition = rig.issuer().publicHalf().definition().bytes();
    definition[3] |= 1;

    status(StatusWord.MALFORMED, card, Commands.issueBegin(1, definition));
    status(StatusWord.UNSUPPORTED, card, show(rig.issuer(), 0, ZONE, "", NONE));
  }

  @CardTest(UPROVE_P256)
  void aCardWithoutThemIsRefusedByNameAndRefusesItself(Rig rig) throws IOException {
    TestCard subject = rig.openWithPass(1);
    assumeFalse(Devices.isCapable(subject), "the card has U-Prove's Device key");
    Card card = subject.asUser();
    Issuer issuer = Devices.issuer(rig);
    byte[] definition = issuer.publicHalf().definition().bytes();

    assertThat(refusal(StatusWord.UNSUPPORTED, () -> card.issue(issuer, Samples.VALUES)))
        .hasMessageContaining("Device key");
    assertThat(refusal(StatusWord.UNSUPPORTED, () -> card.show(rig.request().commit("zone"))))
        .hasMessageContaining("commitments");
    status(StatusWord.UNSUPPORTED, card, Commands.issueBegin(1, definition));
    status(StatusWord.UNSUPPORTED, card, show(rig.issuer(), 0, ZONE, "", NONE));
  }

  @CardTest(UPROVE_P256)
  void changedBytesGetAStatusOfTheProtocol(Rig rig) throws IOException {
    CardSession session = Devices.stock(rig, rig.open(), 4).asUser().session();
    byte[] good = show(Devices.issuer(rig), ZONE, BORN, "a", hint("a")).data();
    Random random = new Random(1);

    for (int run = 0; run < 300; run++) {
      byte[] data = Arrays.copyOf(good, random.nextBoolean() ? good.length : 256);
      data[random.nextInt(32, good.length)] = (byte) random.nextInt();
      assertThat(session.exchange(Instruction.SHOW.with(1, data)).status())
          .isIn(StatusWord.OK, StatusWord.WRONG_LENGTH, StatusWord.MALFORMED, StatusWord.NO_TOKEN);
    }
  }

  private static WireCommand show(
      Issuer issuer, int mask, int committed, String scope, byte[] hint) {
    FieldWriter data = new FieldWriter().bytes(ShowCommands.typeId(issuer.request()));
    data.number(mask, 2).number(committed, 2).lv(scope.getBytes(UTF_8)).bytes(hint);
    return Instruction.SHOW.with(1, data.lv(new byte[] {1}).lv(NONE).toBytes());
  }

  /** A scope that, with the suffix, has such a counter. */
  private static String scopeWhere(String suffix, IntPredicate counter) {
    return IntStream.range(0, 100_000)
        .mapToObj(i -> "scope " + i)
        .filter(scope -> counter.test(hint(scope + suffix)[0]))
        .findFirst()
        .orElseThrow();
  }

  private static byte[] hint(String scope) {
    return PrimeOrderGroup.p256().scopeHint(scope.getBytes(UTF_8));
  }

  private static byte[] hint(int counter, BigInteger y) {
    return new FieldWriter().number(counter, 1).number(y, 32).toBytes();
  }
}
