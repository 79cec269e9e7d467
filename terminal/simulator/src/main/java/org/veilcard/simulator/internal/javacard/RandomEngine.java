package org.veilcard.simulator.internal.javacard;

import javacard.security.CryptoException;
import javacard.security.RandomData;

/** The card's random generator. All of a card's instances draw from one stream. */
final class RandomEngine extends RandomData {
  private final Hardware chip = Hardware.current();
  private final byte algorithm;

  RandomEngine(byte algorithm) {
    this.algorithm = algorithm;
  }

  @Override
  public short nextBytes(byte[] out, short offset, short length) {
    Ranges.check(out, offset, length);
    CryptoApi.require(length > 0, CryptoException.ILLEGAL_VALUE);
    chip.tally.add("random_call", 1);
    chip.tally.add("random_byte", length);
    return (short) (offset + chip.output(chip.random(length), out, offset));
  }

  @Override
  @SuppressWarnings("deprecation") // Cards still have it.
  public void generateData(byte[] out, short offset, short length) {
    nextBytes(out, offset, length);
  }

  @Override
  public void setSeed(byte[] seed, short offset, short length) {
    throw new BrokenRule("Seeding the generator has no model.");
  }

  @Override
  public byte getAlgorithm() {
    return algorithm;
  }
}
