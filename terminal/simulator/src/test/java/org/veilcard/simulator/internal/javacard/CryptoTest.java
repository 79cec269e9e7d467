package org.veilcard.simulator.internal.javacard;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bouncycastle.util.BigIntegers.asUnsignedByteArray;
import static org.veilcard.simulator.internal.javacard.SampleCard.HEX;
import static org.veilcard.simulator.internal.javacard.SampleCard.ok;
import static org.veilcard.simulator.samples.CryptoApplet.*;

import com.licel.jcardsim.base.Simulator;
import com.licel.jcardsim.base.SimulatorRuntime;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import javax.smartcardio.CommandAPDU;
import org.bouncycastle.asn1.x9.ECNamedCurveTable;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.samples.CryptoApplet;
import org.veilcard.simulator.spi.PowerCutException;

class CryptoTest {
  private static final String ILLEGAL_VALUE = "6F11";
  private static final String UNINITIALIZED_KEY = "6F12";
  private static final String INVALID_INIT = "6F14";
  private static final String ILLEGAL_USE = "6F15";
  private static final BigInteger THREE = BigInteger.valueOf(3);
  private static final BigInteger SPECIAL = THREE.shiftLeft(1022).subtract(ONE);
  private static final BigInteger N = new BigInteger(1024, new Random(1)).setBit(1023).setBit(0);
  private static final BigInteger X = new BigInteger(1020, new Random(2));
  private static final X9ECParameters P256 = ECNamedCurveTable.getByName("secp256r1");

  private SampleCard card;

  @BeforeEach
  void insert() throws IOException {
    card = new SampleCard(CryptoApplet.class);
  }

  @Test
  void aShorterExponentOnAUsedKeyIsRightAndCostsTheSame() throws IOException {
    for (BigInteger exponent : List.of(X, TWO)) {
      assertThat(setKey(PRIVATE, N, exponent)).isEqualTo("9000");
      assertThat(power(X)).isEqualTo(ok(block(X.modPow(exponent, N))));
      assertThat(card.work.counts()).contains(entry("rsa_private_1024", 1L));
    }
  }

  @Test
  void aPublicKeyCubesAFullBlockModuloASpecialNumber() throws IOException {
    setKey(PUBLIC, SPECIAL, THREE);
    assertThat(power(X)).isEqualTo(ok(block(X.modPow(THREE, SPECIAL))));
    assertThat(card.work.counts()).contains(entry("rsa_public_1024", 1L));
  }

  @Test
  void rsaRefusesWhatCardsRefuse() throws IOException {
    assertThat(power(X)).isEqualTo(INVALID_INIT);
    assertThat(card.send(SET_MODULUS, PRIVATE, new byte[127])).isEqualTo(ILLEGAL_VALUE);
    assertThat(setKey(PRIVATE, N.add(ONE), X)).isEqualTo(ILLEGAL_VALUE);
    assertThat(setKey(PRIVATE, N.shiftRight(8).setBit(0), X)).isEqualTo(ILLEGAL_VALUE);
    assertThat(setKey(PUBLIC, N, TWO)).isEqualTo(ILLEGAL_VALUE);
    assertThat(setKey(PUBLIC, N, X.setBit(0))).isEqualTo(ILLEGAL_VALUE);
    setKey(PRIVATE, N, X);
    assertThat(power(N)).isEqualTo(ILLEGAL_USE);
    assertThat(card.send(RSA, 0, new byte[127])).isEqualTo(ILLEGAL_USE);
    assertThat(power(ONE)).isEqualTo(ok(block(ONE)));
    card.send(SET_EXPONENT, PRIVATE, (byte) 3);
    assertThat(power(X)).isEqualTo(INVALID_INIT);
  }

  @Test
  void aTransientKeyCostsRamAndNoWritesAndIsLostAtReset() throws IOException {
    setKey(PRIVATE, N, X);
    card.presentAgain();
    assertThat(power(X)).isEqualTo(UNINITIALIZED_KEY);
    assertThat(card.machine.persistentWrites()).isZero();
    SampleCard without = new SampleCard(CryptoApplet.class, Quirk.NO_TRANSIENT_KEYS);
    assertThat(without.machine.freeRam() - card.machine.freeRam()).isEqualTo(272 + 288);
  }

  @Test
  void aPersistentKeyOutlastsResetsAndWearsAndCanBeCut() throws IOException {
    card = new SampleCard(CryptoApplet.class, Quirk.NO_TRANSIENT_KEYS);
    setKey(PRIVATE, N, TWO);
    card.presentAgain();
    assertThat(power(TWO)).isEqualTo(ok(block(TWO.pow(2))));
    // The modulus, the exponent, and the cipher that was initialised with them.
    assertThat(card.machine.wear()).hasSize(3);
    card.card.cutPowerAfter(1, true);
    assertThatThrownBy(() -> setKey(PRIVATE, N, X)).isInstanceOf(PowerCutException.class);
  }

  @Test
  void someChipsRaiseOnlyWithAPublicKeyAtThePrivatePrice() throws IOException {
    card = new SampleCard(CryptoApplet.class, Quirk.PUBLIC_POWERS_ONLY);
    assertThat(setKey(PRIVATE, N, X)).isEqualTo(ILLEGAL_VALUE);
    setKey(PUBLIC, N, X.clearBit(0));
    assertThat(power(X)).isEqualTo(ok(block(X.modPow(X.clearBit(0), N))));
    assertThat(card.work.counts()).containsKey("rsa_private_1024");
  }

  @Test
  void someChipsRefuseSpecialPublicModuli() throws IOException {
    card = new SampleCard(CryptoApplet.class, Quirk.NO_SPECIAL_MODULI);
    assertThat(setKey(PUBLIC, SPECIAL, THREE)).isEqualTo(ILLEGAL_VALUE);
    assertThat(setKey(PRIVATE, SPECIAL, THREE)).isEqualTo("9000");
    BigInteger deskLike = N.or(ONE.shiftLeft(128).subtract(ONE).shiftLeft(896));
    assertThat(setKey(PUBLIC, deskLike, THREE)).isEqualTo("9000");
  }

  @Test
  void someChipsStripLeadingZeros() throws IOException {
    card = new SampleCard(CryptoApplet.class, Quirk.STRIPS_LEADING_ZEROS);
    setKey(PRIVATE, N, THREE);
    assertThat(power(TWO)).isEqualTo("089000");
    assertThat(power(BigInteger.ZERO)).isEqualTo("9000");
  }

  @Test
  void someChipsHaveNoCurves() throws IOException {
    card = new SampleCard(CryptoApplet.class, Quirk.NO_CURVES);
    assertThat(card.send(SET_CURVE_PART, 0, new byte[32])).isEqualTo("6A81");
  }

  @Test
  void unmodifiedJcardsimGivesTheSameResults() throws IOException {
    byte[] point = P256.getG().multiply(X).getEncoded(false);
    List<byte[]> script = curveCommands(X.shiftRight(770));
    script.add(command(MULTIPLY, 0, point));
    script.add(command(MAP, 0, point));
    script.add(command(SET_AES, 0, asUnsignedByteArray(16, X.shiftRight(900))));
    for (byte ins : new byte[] {CBC, CMAC, CMAC, HASH, HASH}) {
      script.add(command(ins, 0, block(X)));
    }
    Simulator stock = new Simulator(new SimulatorRuntime());
    stock.installApplet(CardRuntime.aid(), CryptoApplet.class);
    stock.selectApplet(CardRuntime.aid());
    for (byte[] command : script) {
      assertThat(card.send(command))
          .endsWith("9000")
          .isEqualTo(HEX.formatHex(stock.transmitCommand(command)));
    }
  }

  @Test
  void curveOperationsRefuseBadPointsZeroAndInfinity() throws IOException {
    for (byte[] command : curveCommands(ONE)) {
      card.send(command);
    }
    byte[] point = P256.getG().twice().negate().getEncoded(false);
    assertThat(card.send(MULTIPLY, 0, point)).isEqualTo(ok(point));
    assertThat(card.work.counts())
        .contains(entry("ec_agreement_init_256", 1L), entry("ec_multiply_256", 1L));
    assertThat(card.send(MAP, 0, point)).isEqualTo(ILLEGAL_VALUE);
    assertThat(card.send(MULTIPLY, 0, offCurve(point))).isEqualTo(ILLEGAL_VALUE);
    card.send(SET_CURVE_PART, 5, new byte[32]);
    assertThat(card.send(MULTIPLY, 0, point)).isEqualTo(ILLEGAL_VALUE);
  }

  @Test
  void theIvIsZeroAfterDoFinal() throws IOException {
    byte[] keyAndIv = HEX.parseHex("2B7E151628AED2A6ABF7158809CF4F3C");
    card.send(SET_AES, 0, keyAndIv);
    String underThatIv = card.send(CBC, 0, new byte[16]);
    assertThat(card.send(CBC, 0, keyAndIv)).isEqualTo(underThatIv);
    assertThat(card.send(CBC, 0, new byte[15])).isEqualTo(ILLEGAL_USE);
  }

  @Test
  void aHashPaysForItsPaddedBlocks() throws IOException {
    for (int length : new int[] {1, 55, 56, 64, 119, 120, 255}) {
      card.send(HASH, 0, new byte[length]);
      assertThat(card.work.counts())
          .contains(entry("sha256_call", 2L), entry("sha256_block", (length + 9 + 63) / 64L));
    }
  }

  @Test
  void randomnessIsFreshUnlessSuppliedOrSeeded() throws IOException {
    SampleCard other = new SampleCard(CryptoApplet.class);
    assertThat(card.send(RANDOM, 0, new byte[16]))
        .isNotEqualTo(other.send(RANDOM, 0, new byte[16]));

    card.machine.supplyRandom(new byte[] {1, 2, 3});
    other.machine.supplyRandom(new byte[] {3});
    assertThat(card.send(RANDOM, 0, new byte[2])).isEqualTo("01029000");
    assertThat(card.send(RANDOM, 0, new byte[16]))
        .startsWith("03")
        .isNotEqualTo(other.send(RANDOM, 0, new byte[16]));

    card.machine.seedRandom(5);
    other.machine.seedRandom(5);
    assertThat(card.send(RANDOM, 0, new byte[16])).isEqualTo(other.send(RANDOM, 0, new byte[16]));
  }

  private String setKey(byte which, BigInteger modulus, BigInteger exponent) throws IOException {
    card.send(SET_MODULUS, which, block(modulus));
    card.send(SET_EXPONENT, which, asUnsignedByteArray(exponent));
    return card.send(INIT_RSA, which, (byte) 0);
  }

  private String power(BigInteger base) throws IOException {
    return card.send(RSA, 0, block(base));
  }

  private static byte[] block(BigInteger number) {
    return asUnsignedByteArray(128, number);
  }

  private static byte[] offCurve(byte[] point) {
    byte[] moved = point.clone();
    moved[64] ^= 1;
    return moved;
  }

  private static List<byte[]> curveCommands(BigInteger scalar) {
    List<byte[]> commands = new ArrayList<>();
    for (byte[] part :
        List.of(
            asUnsignedByteArray(P256.getCurve().getField().getCharacteristic()),
            P256.getCurve().getA().getEncoded(),
            P256.getCurve().getB().getEncoded(),
            P256.getG().twice().getEncoded(false),
            asUnsignedByteArray(P256.getN()),
            asUnsignedByteArray(32, scalar))) {
      commands.add(command(SET_CURVE_PART, commands.size(), part));
    }
    return commands;
  }

  private static byte[] command(int ins, int p1, byte[] data) {
    return new CommandAPDU(0x80, ins, p1, 0, data).getBytes();
  }
}
