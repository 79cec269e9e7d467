package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The subgroup of order q modulo a 2048-bit prime p, on the RSA engine. Its table is p, then the
 * table of the {@link PowerProduct}.
 */
final class Subgroup extends Group {
  private static final short EXPONENT_START = Ram.NUMBER_LENGTH - Scalars.LENGTH;

  private final Ram ram;
  private final Modulus modulus;
  private final PowerProduct product;

  Subgroup(Parts parts) {
    super(
        parts,
        SubgroupConstants.G,
        new Scalars(parts, SubgroupConstants.Q, SubgroupConstants.DERIVED));
    ram = parts.ram;
    modulus = parts.modulus2048;
    product = new PowerProduct(ram, parts.pool, modulus);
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
    parts.pool.write(table, (short) 0, SubgroupConstants.P, (short) 0, length);
    product.select(table);
    product.writeTable(parts.pool.skip(table, (short) 1), PowerProduct.tablePages(factors));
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
    modulus.power(element, offset, ram.message, ram.a);
    Bytes.clear(ram.b);
    ram.b[Ram.NUMBER_LENGTH - 1] = 1;
    return Util.arrayCompare(ram.a, (short) 0, ram.b, (short) 0, length) == 0;
  }

  @Override
  void absorb(TokenHash hash) {
    hash.addNumber(ram.a, (short) 0, length);
  }

  @Override
  void raise(short exponent) {
    widen(ram.message, exponent);
    modulus.power(ram.a, (short) 0, ram.message, ram.a);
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
    widen(ram.message, exponent);
    product.includePower(base, offset);
  }

  @Override
  void includeKnownPower(byte[] base, short offset, short exponent) {
    widen(ram.message, exponent);
    product.includePublicPower(base, offset);
  }

  @Override
  void finish(short table) {
    product.finish(parts.pool.skip(table, (short) 1));
  }

  /** Puts an exponent where the engine takes it, at the length of p. */
  private void widen(byte[] exponent, short offset) {
    Bytes.clear(ram.message, (short) 0, EXPONENT_START);
    Util.arrayCopyNonAtomic(exponent, offset, ram.message, EXPONENT_START, Scalars.LENGTH);
  }
}
