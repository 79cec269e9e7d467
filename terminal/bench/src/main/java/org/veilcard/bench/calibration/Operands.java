package org.veilcard.bench.calibration;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.bls.BLS12_381G1;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.util.BigIntegers;

/**
 * Public numbers that the calibration application computes with.
 *
 * @param exponentBytes the length of the exponent that follows a modulus, or 0
 */
record Operands(String hex, int exponentBytes) {
  /**
   * 257 bytes that are all odd and have their top bit set. So any stretch of them is a modulus of
   * full length, and differs from the stretch that starts a byte later.
   */
  static final Operands MODULUS = new Operands(modulus(), 0);

  private static final X9ECParameters P256 = CustomNamedCurves.getByName("secp256r1");
  private static final int LOAD_BYTES = 128;
  private static final String LOAD = "8004%04X%02X%s";

  /** The modulus, and then this exponent. */
  static Operands power(String exponentHex) {
    return new Operands(MODULUS.hex + exponentHex, exponentHex.length() / 2);
  }

  /** P-256 as the Java Card's applet takes a curve. */
  static Operands p256() {
    return curve(P256.getG(), P256.getN());
  }

  /** The same for the group G1 of BLS12-381. */
  static Operands bls12381() {
    return curve(BLS12_381G1.getGenerator(BLS12_381G1.createCurve()), BLS12_381G1.ORDER);
  }

  /** The curve of this generator: p ‖ a ‖ b ‖ order ‖ the generator ‖ its double. */
  private static Operands curve(ECPoint generator, BigInteger order) {
    ECCurve curve = generator.getCurve();
    return new Operands(
        coefficients(curve) + number(order, curve) + point(generator) + point(generator.twice()),
        0);
  }

  /** P-256 as MULTOS takes a domain, then two points and a scalar of 33 bytes. */
  static Operands p256Domain() {
    ECCurve curve = P256.getCurve();
    ECPoint generator = P256.getG();
    String domain =
        "0020"
            + coefficients(curve)
            + point(generator).substring(2)
            + number(P256.getN(), curve)
            + "01";
    return new Operands(
        domain + point(generator) + point(generator.twice()) + "00" + "5A".repeat(32), 0);
  }

  /** The commands that put these numbers on the card. */
  List<byte[]> loadCommands() {
    List<byte[]> commands = new ArrayList<>();
    for (int offset = 0; 2 * offset < hex.length(); offset += LOAD_BYTES) {
      String part = hex.substring(2 * offset, Math.min(hex.length(), 2 * (offset + LOAD_BYTES)));
      commands.add(HexFormat.of().parseHex(LOAD.formatted(offset, part.length() / 2, part)));
    }
    return commands;
  }

  private static String modulus() {
    byte[] bytes = new byte[257];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) ((0xC5 + 38 * i) | 0x81);
    }
    return HexFormat.of().formatHex(bytes);
  }

  private static String coefficients(ECCurve curve) {
    return number(curve.getField().getCharacteristic(), curve)
        + number(curve.getA().toBigInteger(), curve)
        + number(curve.getB().toBigInteger(), curve);
  }

  private static String number(BigInteger value, ECCurve curve) {
    int width = (curve.getFieldSize() + 7) / Byte.SIZE;
    return HexFormat.of().formatHex(BigIntegers.asUnsignedByteArray(width, value));
  }

  private static String point(ECPoint point) {
    return HexFormat.of().formatHex(point.getEncoded(false));
  }
}
