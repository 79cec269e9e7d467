package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The selected credential's issuer key, and products of powers of its bases. Its record has a page
 * for each of n, Z, S and R_0 .. R_count, then for what the card derives: S', a power of S which
 * takes the high part of an exponent longer than n, and the table of the {@link PowerProduct}.
 */
final class IdemixKey extends Component {
  static final short N = 0;
  private static final short Z = 1;
  private static final short S = 2;
  private static final short R = 3;

  final PowerProduct product;

  private final Masks masks;
  private final Modulus modulus;

  /** The length of the modulus. */
  private final short width;

  IdemixKey(Parts parts, Masks masks, Modulus modulus) {
    super(parts);
    this.masks = masks;
    this.modulus = modulus;
    width = modulus.length;
    product = new PowerProduct(parts, modulus);
  }

  static short elements(short count) {
    return (short) (R + 1 + count);
  }

  static short pages(short count) {
    return (short) (elements(count) + 1 + tablePages(count));
  }

  /** The longest product has a power of A, of S, of S' and of each R_i. */
  private static short tablePages(short count) {
    return PowerProduct.tablePages((short) (count + 4));
  }

  void takeElement(short index, short length) {
    Status.requireLength(length, width);
    byte[] message = this.message;
    if (index == N) {
      boolean odd = (message[(short) (Ram.COMMAND + length - 1)] & 1) != 0;
      Status.requireValid(message[Ram.COMMAND] < 0 && odd);
      Status.requireValid(Bytes.remainder(message, Ram.COMMAND, length, (short) 3) != 0);
    } else {
      checkElement();
    }
    Util.arrayCopyNonAtomic(message, Ram.COMMAND, page(index), (short) 0, length);
  }

  /** Refuses a command whose number is not in 2 .. n - 1. */
  void checkElement() {
    boolean trivial = Bytes.isAtMostOne(message, Ram.COMMAND, width);
    Status.requireValid(!trivial && commandIsBelowModulus());
  }

  boolean commandIsBelowModulus() {
    return Bytes.isLess(message, Ram.COMMAND, page(N), (short) 0, width);
  }

  /** Adds S' and the table. */
  void finish() {
    select();
    deriveHighBase(page(S), a);
    Util.arrayCopyNonAtomic(a, (short) 0, sHigh(), (short) 0, width);
    product.writeTable(table(), tablePages(credential.count()));
  }

  /**
   * result = base^(256^split), which takes the high part of an exponent longer than n. The split is
   * the length of n, or one byte less on a chip that refuses exponents above the modulus.
   */
  void deriveHighBase(byte[] base, byte[] result) {
    // 256^length is a bit too long for the engine, so the power is taken in two halves.
    short top = clearExponent((short) (width / 2 + 1));
    message[top] = 1;
    modulus.power(base, (short) 0, message, result);
    if (persistent.hasRoute(Persistent.SHORT_EXPONENTS)) {
      Util.setShort(message, top, (short) 1);
    }
    modulus.power(result, (short) 0, message, result);
  }

  /**
   * Readies the low bytes of a long exponent, which are as many as n has. Where the chip needs
   * short exponents, their top byte is taken out. It is returned in any case.
   */
  byte splitLow() {
    byte top = message[0];
    if (persistent.hasRoute(Persistent.SHORT_EXPONENTS)) {
      message[0] = 0;
    }
    return top;
  }

  /**
   * Readies the exponent's other bytes, given what {@link #splitLow} returned. They are at least 12
   * bits shorter than n, so they stay below it with one more byte.
   */
  void splitHigh(byte topOfLow) {
    if (persistent.hasRoute(Persistent.SHORT_EXPONENTS)) {
      short last = (short) (width - 1);
      ram.move((short) 1, (short) 0, last);
      message[last] = topOfLow;
    }
  }

  /** Loads n into the engine, for the rest of the command. */
  void select() {
    product.select(credential.key());
  }

  byte[] n() {
    return page(N);
  }

  byte[] z() {
    return page(Z);
  }

  byte[] s() {
    return page(S);
  }

  byte[] sHigh() {
    return page(elements(credential.count()));
  }

  byte[] r(short attribute) {
    return page((short) (R + attribute));
  }

  /** Includes base^x in the product, for a mask x no longer than n. */
  void includeMaskPower(byte[] base, short offset, short variable, short bits) {
    masks.read(variable, bits, (short) 0, message, width);
    product.includePower(base, offset);
  }

  /** Includes S^x, as two factors, for a mask x longer than n. */
  void includeLongPowerOfS(short variable, short bits) {
    masks.read(variable, bits, (short) 0, message, width);
    byte topOfLow = splitLow();
    product.includePower(s(), (short) 0);
    masks.read(variable, bits, width, message, width);
    splitHigh(topOfLow);
    product.includePower(sHigh(), (short) 0);
  }

  /** Includes R_0^s. */
  void includeSecretKeyPower() {
    short offset = clearExponent(Persistent.SECRET_LENGTH);
    Util.arrayCopyNonAtomic(
        credential.definition(), IdemixSignature.SECRET, message, offset, Persistent.SECRET_LENGTH);
    product.includePower(r((short) 0), (short) 0);
  }

  /** Zeroes the exponent, and returns where one of this length goes in the message buffer. */
  short clearExponent(short length) {
    Bytes.clear(message, (short) 0, width);
    return (short) (width - length);
  }

  /** Leaves the exact product in a. */
  void finishProduct() {
    product.finish(table());
  }

  /**
   * The same for a commitment that the terminal is about to learn. Three factors have one stray 24,
   * and dividing by it is quicker than another triple product.
   */
  void finishCommitment() {
    if (product.factors() == 3) {
      TripleProduct.divideByFactor(a, page(N), width);
    } else {
      product.finish(table());
    }
  }

  /** The first page of the table of the {@link PowerProduct}. */
  short table() {
    short index = (short) (elements(credential.count()) + 1);
    return pool.skip(credential.key(), index);
  }

  /** The element with this index. */
  byte[] page(short index) {
    return pool.page(credential.key(), index);
  }
}
