package org.veilcard.simulator.internal.javacard;

import java.math.BigInteger;
import java.util.List;
import javacard.security.CryptoException;
import javacard.security.Key;
import javacard.security.KeyBuilder;
import javacardx.crypto.Cipher;
import org.bouncycastle.util.BigIntegers;
import org.veilcard.simulator.Quirk;

/** Raw RSA as cards do it: a full-length block below any odd modulus, in either mode. */
final class RawRsaEngine extends Cipher {
  /** The sizes that have a price; any other takes the next one up. */
  private static final List<Integer> PRICED_BITS = List.of(512, 768, 1024, 1280, 1536, 2048);

  private static final BigInteger LARGEST_USUAL_EXPONENT = BigInteger.valueOf(65537);
  private static final int USUAL_EXPONENT_BYTES = 4;

  /** Twice the run of FF bytes that starts a desk's modulus, which is an ordinary one. */
  private static final int SPECIAL_RUN_BYTES = 32;

  private final Hardware chip = Hardware.current();
  private final KeySlot<RsaKey> slot = new KeySlot<>(RsaKey.class);

  @Override
  public void init(Key candidate, byte mode) {
    chip.tally.add("cipher_init", 1);
    RsaKey key = slot.vet(candidate);
    byte[] modulus = key.part(RsaKey.MODULUS);
    CryptoApi.require(
        (mode == MODE_ENCRYPT || mode == MODE_DECRYPT)
            && modulus[0] != 0
            && (modulus[modulus.length - 1] & 1) == 1
            && chipTakes(key),
        CryptoException.ILLEGAL_VALUE);
    slot.fill(key);
  }

  @Override
  public void init(Key key, byte mode, byte[] array, short offset, short length) {
    throw new CryptoException(CryptoException.ILLEGAL_VALUE);
  }

  @Override
  public short doFinal(byte[] in, short offset, short length, byte[] out, short outOffset) {
    RsaKey key = slot.key();
    BigInteger modulus = key.number(RsaKey.MODULUS);
    BigInteger base = new BigInteger(1, Ranges.copy(in, offset, length));
    chip.tally.add(term(key), 1);
    CryptoApi.require(
        length == key.width() && base.compareTo(modulus) < 0, CryptoException.ILLEGAL_USE);
    BigInteger power = base.modPow(key.number(RsaKey.EXPONENT), modulus);
    boolean strips = chip.spec.has(Quirk.STRIPS_LEADING_ZEROS);
    int width = strips ? (power.bitLength() + 7) / Byte.SIZE : key.width();
    byte[] result = width == 0 ? new byte[0] : BigIntegers.asUnsignedByteArray(width, power);
    return chip.output(result, out, outOffset);
  }

  @Override
  public short update(byte[] in, short offset, short length, byte[] out, short outOffset) {
    throw new BrokenRule("RSA in parts has no price.");
  }

  @Override
  public byte getAlgorithm() {
    return ALG_RSA_NOPAD;
  }

  @Override
  public byte getCipherAlgorithm() {
    return CIPHER_RSA;
  }

  @Override
  public byte getPaddingAlgorithm() {
    return PAD_NOPAD;
  }

  private boolean chipTakes(RsaKey key) {
    if (chip.spec.has(Quirk.SHORT_EXPONENTS)
        && key.number(RsaKey.EXPONENT).compareTo(key.number(RsaKey.MODULUS)) >= 0) {
      return false;
    }
    if (chip.spec.has(Quirk.NO_RSA_1024) && key.getSize() <= KeyBuilder.LENGTH_RSA_1024) {
      return false;
    }
    boolean publicPowers = chip.spec.has(Quirk.PUBLIC_POWERS_ONLY);
    if (key instanceof RsaKey.Private) {
      return !publicPowers;
    }
    if (chip.spec.has(Quirk.NO_SPECIAL_MODULI) && isSpecial(key.part(RsaKey.MODULUS))) {
      return false;
    }
    BigInteger exponent = key.number(RsaKey.EXPONENT);
    return publicPowers
        || (hasShortExponent(key) && exponent.testBit(0) && exponent.intValue() > 1);
  }

  /** A long public exponent was never timed, so it pays the private price, which is the higher. */
  private static String term(RsaKey key) {
    int row = PRICED_BITS.stream().filter(bits -> bits >= key.getSize()).findFirst().orElseThrow();
    boolean quick = key instanceof RsaKey.Public && hasShortExponent(key);
    return (quick ? "rsa_public_" : "rsa_private_") + row;
  }

  private static boolean hasShortExponent(RsaKey key) {
    return key.part(RsaKey.EXPONENT).length <= USUAL_EXPONENT_BYTES
        && key.number(RsaKey.EXPONENT).compareTo(LARGEST_USUAL_EXPONENT) <= 0;
  }

  private static boolean isSpecial(byte[] modulus) {
    int run = 0;
    for (int i = 0; i < modulus.length && run < SPECIAL_RUN_BYTES; i++) {
      run = modulus[i] == (byte) 0xFF ? run + 1 : 0;
    }
    return run == SPECIAL_RUN_BYTES || modulus[0] >= 0;
  }
}
