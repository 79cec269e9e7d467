package org.veilcard.simulator.internal.javacard;

import java.util.Set;
import javacard.security.CryptoException;
import javacard.security.ECKey;
import javacard.security.ECPrivateKey;

/**
 * A private key on a prime curve: P-256 for 256 bits, and BLS12-381 for 381 or 384. A transient one
 * loses its curve with its scalar.
 */
final class CurveKey extends StoredKey implements ECPrivateKey {
  static final int FIELD = 0;
  static final int A = 1;
  static final int B = 2;
  static final int G = 3;
  static final int ORDER = 4;
  static final int SCALAR = 5;

  private static final int NARROW_BITS = 256;
  private static final Set<Integer> WIDE_BITS = Set.of(381, 384);

  /**
   * A transient key of 256 bits takes 288 bytes on a J3R180, by JCAlgTest: room for its curve as
   * well. That is eight numbers and 16 bytes, and longer keys are taken to grow likewise.
   */
  private static final int NUMBERS = 8;

  private static final int HEADER_BYTES = 16;
  private static final String SET_DOMAIN = "ec_set_point";

  private final int width;
  private final ChipCurve curve;

  CurveKey(byte type, short bits, byte clearedOn) {
    this(type, bits, clearedOn, (bits + Byte.SIZE - 1) / Byte.SIZE);
  }

  private CurveKey(byte type, short bits, byte clearedOn, int width) {
    super(
        type,
        bits,
        clearedOn,
        NUMBERS * width + HEADER_BYTES,
        width,
        width,
        width,
        1 + 2 * width,
        width,
        width);
    this.width = width;
    curve = bits == NARROW_BITS ? new ChipP256() : new ChipBls12381();
  }

  /** Whether the chip builds keys of this length. */
  static boolean exists(int bits) {
    return bits == NARROW_BITS || (WIDE_BITS.contains(bits) && ChipBls12381.isAvailable());
  }

  /** The one curve that the chip knows at this key's length. */
  ChipCurve curve() {
    return curve;
  }

  /** The bytes of a coordinate. */
  int width() {
    return width;
  }

  boolean isWide() {
    return getSize() != NARROW_BITS;
  }

  /** The price list's term for an operation with this key. */
  String term(String operation) {
    return operation + "_" + Byte.SIZE * width;
  }

  @Override
  public void setS(byte[] array, short offset, short length) {
    set(SCALAR, term("ec_set_s"), array, offset, length);
  }

  @Override
  public void setFieldFP(byte[] array, short offset, short length) {
    set(FIELD, term(SET_DOMAIN), array, offset, length);
  }

  @Override
  public void setA(byte[] array, short offset, short length) {
    set(A, term(SET_DOMAIN), array, offset, length);
  }

  @Override
  public void setB(byte[] array, short offset, short length) {
    set(B, term(SET_DOMAIN), array, offset, length);
  }

  @Override
  public void setG(byte[] array, short offset, short length) {
    set(G, term(SET_DOMAIN), array, offset, length);
  }

  @Override
  public void setR(byte[] array, short offset, short length) {
    set(ORDER, term(SET_DOMAIN), array, offset, length);
  }

  @Override
  public void setK(short cofactor) {
    chip.tally.add(term(SET_DOMAIN), 1);
    CryptoApi.require(cofactor == 1, CryptoException.ILLEGAL_VALUE);
  }

  @Override
  public short getS(byte[] array, short offset) {
    return get(SCALAR, array, offset);
  }

  @Override
  public short getField(byte[] array, short offset) {
    return get(FIELD, array, offset);
  }

  @Override
  public short getA(byte[] array, short offset) {
    return get(A, array, offset);
  }

  @Override
  public short getB(byte[] array, short offset) {
    return get(B, array, offset);
  }

  @Override
  public short getG(byte[] array, short offset) {
    return get(G, array, offset);
  }

  @Override
  public short getR(byte[] array, short offset) {
    return get(ORDER, array, offset);
  }

  @Override
  public short getK() {
    chip.tally.add("key_get", 1);
    return 1;
  }

  /** Charged as the five setters that it replaces. */
  @Override
  public void copyDomainParametersFrom(ECKey other) {
    for (int index = FIELD; index <= ORDER; index++) {
      byte[] value = ((CurveKey) other).part(index);
      set(index, term(SET_DOMAIN), value, 0, value.length);
    }
  }

  @Override
  public void setFieldF2M(short e) {
    throw new CryptoException(CryptoException.NO_SUCH_ALGORITHM);
  }

  @Override
  public void setFieldF2M(short e1, short e2, short e3) {
    throw new CryptoException(CryptoException.NO_SUCH_ALGORITHM);
  }
}
