package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The selected credential's issuer key, and products of powers of its bases. Its record has a page
 * for each of n, Z, S and R_0 .. R_count, then for what the card derives: S' = S^(256^length),
 * which takes the high part of an exponent longer than n, and the table of the {@link
 * PowerProduct}.
 */
final class IdemixKey extends Component {
  static final short N = 0;
  private static final short Z = 1;
  private static final short S = 2;
  private static final short R = 3;

  final PowerProduct product;

  private final Masks masks;
  private final Modulus modulus;

  IdemixKey(Parts parts, Masks masks, Modulus modulus) {
    super(parts);
    this.masks = masks;
    this.modulus = modulus;
    product = new PowerProduct(ram, pool, modulus);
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
    Status.requireLength(length, modulus.length);
    byte[] message = ram.message;
    if (index == N) {
      boolean odd = (message[(short) (Ram.COMMAND + length - 1)] & 1) != 0;
      Status.require(message[Ram.COMMAND] < 0 && odd, Status.BAD_VALUE);
      Status.require(
          Bytes.remainder(message, Ram.COMMAND, length, (short) 3) != 0, Status.BAD_VALUE);
    } else {
      checkElement();
    }
    Util.arrayCopyNonAtomic(message, Ram.COMMAND, page(index), (short) 0, length);
  }

  /** Refuses a command whose number is not in 2 .. n - 1. */
  void checkElement() {
    boolean trivial = Bytes.isAtMostOne(ram.message, Ram.COMMAND, modulus.length);
    Status.require(!trivial && commandIsBelowModulus(), Status.BAD_VALUE);
  }

  boolean commandIsBelowModulus() {
    return Bytes.isLess(ram.message, Ram.COMMAND, page(N), (short) 0, modulus.length);
  }

  /** Adds S' and the table. */
  void finish() {
    byte[] a = ram.a;
    select();
    deriveHighBase(page(S), a);
    Util.arrayCopyNonAtomic(a, (short) 0, sHigh(), (short) 0, modulus.length);
    product.writeTable(table(), tablePages(credential.count()));
  }

  /** result = base^(256^length), which takes the high part of an exponent longer than n. */
  void deriveHighBase(byte[] base, byte[] result) {
    // 256^length is a bit too long for the engine, so the base is raised to its square root twice.
    byte[] exponent = ram.message;
    exponent[clearExponent((short) (modulus.length / 2 + 1))] = 1;
    modulus.power(base, (short) 0, exponent, result);
    modulus.power(result, (short) 0, exponent, result);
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
    masks.read(variable, bits, (short) 0, ram.message, modulus.length);
    product.includePower(base, offset);
  }

  /** Includes S^x, as two factors, for a mask x longer than n. */
  void includeLongPowerOfS(short variable, short bits) {
    includeLongPower(s(), sHigh(), variable, bits);
  }

  /** The same for any base, given the result of {@link #deriveHighBase} for it. */
  void includeLongPower(byte[] base, byte[] highBase, short variable, short bits) {
    includeMaskPower(base, (short) 0, variable, bits);
    masks.read(variable, bits, modulus.length, ram.message, modulus.length);
    product.includePower(highBase, (short) 0);
  }

  /** Includes R_0^s. */
  void includeSecretKeyPower() {
    short offset = clearExponent(Persistent.SECRET_LENGTH);
    Util.arrayCopyNonAtomic(
        parts.persistent.masterSecret, (short) 0, ram.message, offset, Persistent.SECRET_LENGTH);
    product.includePower(r((short) 0), (short) 0);
  }

  /**
   * Includes base^m_i, for an attribute of the selected credential that the terminal must not
   * learn.
   */
  void includeAttributePower(byte[] base, short attribute) {
    short length = Credential.NUMBER_LENGTH;
    short offset = Credential.numberOffset(attribute);
    pool.read(credential.record(), offset, ram.message, clearExponent(length), length);
    product.includeHiddenPower(base, length);
  }

  /** Zeroes the exponent, and returns where one of this length goes in the message buffer. */
  short clearExponent(short length) {
    Bytes.clear(ram.message, (short) 0, modulus.length);
    return (short) (modulus.length - length);
  }

  /** Leaves the exact product in a. */
  void finishProduct() {
    product.finish(table());
  }

  /** The same for a commitment that the terminal is about to learn. */
  void finishCommitment() {
    product.finishPublic(table());
  }

  /** Leaves x / 24 in a, by a product: the time of the VM's division may depend on x. */
  void divideSecretByFactor(byte[] x) {
    product.begin();
    product.includeCopy(x, (short) 0);
    product.includeCopy(pool.page(table(), (short) 0), (short) 0);
    finishProduct();
  }

  private short table() {
    short index = (short) (elements(credential.count()) + 1);
    return pool.skip(credential.key(), index);
  }

  /** The element with this index. */
  byte[] page(short index) {
    return pool.page(credential.key(), index);
  }
}
