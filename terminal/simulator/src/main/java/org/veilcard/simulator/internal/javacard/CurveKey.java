package org.veilcard.simulator.internal.javacard;

import javacard.security.CryptoException;
import javacard.security.ECKey;
import javacard.security.ECPrivateKey;

/** A private key on a 256-bit prime curve. A transient one loses its curve with its scalar. */
final class CurveKey extends StoredKey implements ECPrivateKey {
  static final short BITS = 256;
  static final int WIDTH = BITS / Byte.SIZE;
  static final int POINT_BYTES = 1 + 2 * WIDTH;
  static final int FIELD = 0;
  static final int A = 1;
  static final int B = 2;
  static final int G = 3;
  static final int ORDER = 4;
  static final int SCALAR = 5;

  /** A transient key takes 288 bytes on a J3R180, by JCAlgTest: room for its curve as well. */
  private static final int CONTENT_BYTES = 272;

  private static final String SET_DOMAIN = "ec_set_point_256";

  CurveKey(byte type, byte clearedOn) {
    super(type, BITS, clearedOn, CONTENT_BYTES, WIDTH, WIDTH, WIDTH, POINT_BYTES, WIDTH, WIDTH);
  }

  @Override
  public void setS(byte[] array, short offset, short length) {
    set(SCALAR, "ec_set_s_256", array, offset, length);
  }

  @Override
  public void setFieldFP(byte[] array, short offset, short length) {
    set(FIELD, SET_DOMAIN, array, offset, length);
  }

  @Override
  public void setA(byte[] array, short offset, short length) {
    set(A, SET_DOMAIN, array, offset, length);
  }

  @Override
  public void setB(byte[] array, short offset, short length) {
    set(B, SET_DOMAIN, array, offset, length);
  }

  @Override
  public void setG(byte[] array, short offset, short length) {
    set(G, SET_DOMAIN, array, offset, length);
  }

  @Override
  public void setR(byte[] array, short offset, short length) {
    set(ORDER, SET_DOMAIN, array, offset, length);
  }

  @Override
  public void setK(short cofactor) {
    chip.tally.add(SET_DOMAIN, 1);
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
      set(index, SET_DOMAIN, value, 0, value.length);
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
