package org.veilcard.credentials.uprove;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bouncycastle.util.BigIntegers;

/** A group of prime order q from Microsoft's U-Prove Recommended Parameters Profile. */
public abstract sealed class PrimeOrderGroup permits P256Group, ModularSubgroup {
  /** The width of a number modulo q, and of a digest. */
  public static final int SCALAR_BYTES = 32;

  static final int DEVICE_INDEX = 254;
  static final int TOKEN_INFORMATION_INDEX = 255;

  private final Map<Integer, Element> recommended = new ConcurrentHashMap<>();

  public static PrimeOrderGroup p256() {
    return P256Group.P256;
  }

  public static PrimeOrderGroup subgroup2048() {
    return ModularSubgroup.L2048;
  }

  /** The prime q. */
  public abstract BigInteger order();

  /** The generator g. */
  public abstract Element generator();

  /** The width of {@link Element#cardBytes}. */
  public abstract int elementBytes();

  /**
   * Reads {@link Element#cardBytes}.
   *
   * @throws IllegalArgumentException unless the bytes are an element other than 1
   */
  public abstract Element fromCardBytes(byte[] bytes);

  /**
   * Reads {@link Element#octets}.
   *
   * @throws IllegalArgumentException unless the bytes are an element other than 1
   */
  abstract Element fromOctets(byte[] octets);

  /** The value of "alg" in files. */
  abstract String algorithm();

  /** Adds the group's description to a hash. */
  abstract void describe(Hash hash);

  /** Derives an element whose logarithm nobody knows. */
  abstract Element derive(byte[] context, int index);

  /** What a card needs, beside the scope, to derive the base of its pseudonyms. */
  public abstract byte[] scopeHint(byte[] scope);

  /** The context from which the profile derives its generators. */
  abstract byte[] profileContext();

  /** The profile's generator g_i, or g_d or g_t for their indices. */
  final Element recommended(int index) {
    return recommended.computeIfAbsent(index, i -> derive(profileContext(), i));
  }

  /** The base g_s of the pseudonyms in a scope. */
  public final Element scopeBase(byte[] scope) {
    return derive(scope, 0);
  }

  final boolean isScalar(BigInteger number) {
    return number.signum() >= 0 && number.compareTo(order()) < 0;
  }

  /** Draws uniformly from 1 to q - 1. */
  final BigInteger randomScalar(SecureRandom random) {
    return BigIntegers.createRandomInRange(
        BigInteger.ONE, order().subtract(BigInteger.ONE), random);
  }
}
