package org.veilcard.applet;

/** The factors of a product under an {@link IdemixKey} that only compound proofs need. */
final class ExtraPowers {
  private ExtraPowers() {}

  /**
   * Includes base^exponent, for a secret exponent of that many bytes that may be 0 or 1. Engines
   * treat those specially, so 2 or 3 takes their place, and masks then pick 1 or the base instead
   * of the power. The base starts at index 0, and is not in {@link PowerProduct#next}.
   */
  static void includeHidden(PowerProduct product, byte[] base, short length) {
    byte[] exponent = product.message;
    Modulus modulus = product.modulus;
    short last = (short) (modulus.length - 1);
    short odd = (short) (exponent[last] & 1);
    exponent[last] ^= (byte) odd;
    short small = ExtraBytes.zeroMask(exponent, (short) (modulus.length - length), length);
    exponent[last] |= (byte) (odd | (small & 2));

    byte[] power = product.next();
    modulus.power(base, (short) 0, exponent, power);
    short keepPower = (short) ~small;
    short keepBase = (short) (small & -odd);
    for (short i = last; i >= 0; i--) {
      power[i] = (byte) ((power[i] & keepPower) | (base[i] & keepBase));
    }
    power[last] |= (byte) (small & ~odd & 1);
    product.include();
  }

  /** Includes base^m_i, for an attribute of the selected credential that must stay hidden. */
  static void includeAttribute(IdemixKey key, byte[] base, short attribute) {
    short length = Credential.NUMBER_LENGTH;
    short offset = Credential.numberOffset(attribute);
    key.pool.read(key.credential.record(), offset, key.message, key.clearExponent(length), length);
    includeHidden(key.product, base, length);
  }

  /** Leaves x / 24 in a, by a product: the time of the VM's division may depend on x. */
  static void divideSecretByFactor(IdemixKey key, byte[] x) {
    PowerProduct product = key.product;
    product.begin();
    product.includeCopy(x, (short) 0);
    product.includeCopy(key.pool.page(key.table(), (short) 0), (short) 0);
    key.finishProduct();
  }
}
