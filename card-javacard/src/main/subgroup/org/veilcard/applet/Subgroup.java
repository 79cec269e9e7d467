package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The subgroup of order q modulo a 2048-bit prime p, on the RSA engine. Its table is p, then the
 * table of the {@link PowerProduct}.
 */
final class Subgroup extends Group {
  /** In a: where {@link #hashScope} leaves W. */
  static final short SCOPE_HASH = Ram.NUMBER_LENGTH - Ram.HASH_LENGTH;

  private static final short EXPONENT_START = Ram.NUMBER_LENGTH - Scalars.LENGTH;

  /** "ggen", the index 0 and the count 1. One scope in 2^256 would need another count. */
  private static final byte[] SCOPE_SUFFIX = {'g', 'g', 'e', 'n', 0, 1};

  private final Modulus modulus;
  private final PowerProduct product;

  Subgroup(Parts parts) {
    super(
        parts,
        SubgroupConstants.G,
        Persistent.POWERED_SUBGROUP_RESPONSES,
        new Scalars(parts, SubgroupConstants.Q, SubgroupConstants.DERIVED));

    modulus = parts.modulus2048;
    product = new PowerProduct(parts, modulus);
  }

  /** Beyond the shared arithmetic, the chip has to take a prime modulus. */
  @Override
  boolean selfTest(boolean choose) {
    return isElement(generator, (short) 0);
  }

  @Override
  short tablePages(short factors) {
    return (short) (1 + PowerProduct.tablePages(factors));
  }

  @Override
  void writeTable(short table, short factors) {
    pool.write(table, (short) 0, SubgroupConstants.P, (short) 0, length);
    product.select(table);
    product.writeTable(pool.skip(table, (short) 1), PowerProduct.tablePages(factors));
  }

  @Override
  void select(short table) {
    product.select(table);
  }

  /** 1 < x < p and x^q = 1. */
  @Override
  boolean isElement(byte[] element, short offset) {
    if (Bytes.isAtMostOne(element, offset, length)
        || !Bytes.isLess(element, offset, SubgroupConstants.P, (short) 0, length)) {
      return false;
    }
    modulus.select(SubgroupConstants.P);
    widen(scalars.q, (short) 0);
    modulus.power(element, offset, message, a);
    Bytes.clear(b);
    b[Ram.NUMBER_LENGTH - 1] = 1;
    return Util.arrayCompare(a, (short) 0, b, (short) 0, length) == 0;
  }

  /** a = W, the hash of a scope in the message buffer. */
  static void hashScope(Parts parts, short offset, short length) {
    byte[] a = parts.ram.a;
    Bytes.clear(a);
    parts.sha256.update(parts.ram.message, offset, length);
    parts.sha256.doFinal(SCOPE_SUFFIX, (short) 0, (short) SCOPE_SUFFIX.length, a, SCOPE_HASH);
  }

  /** a = a^((p-1)/q), which turns W into the scope's base. Leaves p selected for powers. */
  static void raiseToCofactor(Parts parts) {
    Ram ram = parts.ram;
    short length = (short) SubgroupConstants.COFACTOR.length;
    short start = (short) (Ram.NUMBER_LENGTH - length);
    Bytes.clear(ram.message, (short) 0, start);
    Util.arrayCopyNonAtomic(SubgroupConstants.COFACTOR, (short) 0, ram.message, start, length);
    parts.modulus2048.select(SubgroupConstants.P);
    parts.modulus2048.power(ram.a, (short) 0, ram.message, ram.a);
  }

  @Override
  void absorb(TokenHash hash) {
    hash.addNumber(a, (short) 0, length);
  }

  @Override
  void raise(short exponent) {
    widen(message, exponent);
    modulus.power(a, (short) 0, message, a);
  }

  @Override
  void begin() {
    product.begin();
  }

  @Override
  void beginWith(byte[] element, short offset) {
    product.begin();
    Util.arrayCopyNonAtomic(element, offset, product.next(), (short) 0, length);
    product.include();
  }

  @Override
  void includePower(byte[] base, short offset, short exponent) {
    widen(message, exponent);
    product.includePower(base, offset);
  }

  @Override
  void includeKnownPower(byte[] base, short offset, short exponent) {
    widen(message, exponent);
    product.includePublicPower(base, offset);
  }

  @Override
  void finish(short table) {
    product.finish(pool.skip(table, (short) 1));
  }

  /** Puts an exponent where the engine takes it, at the length of p. */
  private void widen(byte[] exponent, short offset) {
    Bytes.clear(message, (short) 0, EXPONENT_START);
    Util.arrayCopyNonAtomic(exponent, offset, message, EXPONENT_START, Scalars.LENGTH);
  }
}
