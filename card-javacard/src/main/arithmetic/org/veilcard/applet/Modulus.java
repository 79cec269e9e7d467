package org.veilcard.applet;

import javacard.security.KeyBuilder;
import javacard.security.RSAPrivateKey;
import javacard.security.RSAPublicKey;

/**
 * Powers and cubes modulo a number that the caller selects, on the routes that the self-test chose.
 * Every operand has the modulus's length, and all but a base start at index 0.
 */
final class Modulus {
  private static final byte[] THREE = {3};

  /** A persistent key is written for each power, so this many take turns and share the wear. */
  private static final short PERSISTENT_KEYS = 3;

  final short length;

  private final Persistent persistent;
  private final RsaEngine powers;
  private final RsaEngine cubes;
  private final RSAPrivateKey[] privateKeys;
  private final RSAPublicKey publicKey;
  private byte turn;

  Modulus(short length, Ram ram, Persistent persistent) {
    this.length = length;
    this.persistent = persistent;
    powers = new RsaEngine(length);
    cubes = new RsaEngine(length);
    privateKeys = powers.newPrivateKeys(ram, PERSISTENT_KEYS);
    publicKey = cubes.newPublicKey();
  }

  boolean hasTransientKey() {
    return privateKeys[0].getType() != KeyBuilder.TYPE_RSA_PRIVATE;
  }

  /** Selects an odd modulus with its top bit set, for powers alone. */
  void select(byte[] modulus) {
    if (persistent.hasRoute(Persistent.PUBLIC_POWERS)) {
      publicKey.setModulus(modulus, (short) 0, length);
    } else {
      if (!hasTransientKey()) {
        turn = (byte) ((short) (turn + 1) % PERSISTENT_KEYS);
      }
      privateKeys[turn].setModulus(modulus, (short) 0, length);
    }
  }

  /** Selects such a modulus for powers and cubes. */
  void selectWithCubes(byte[] modulus) {
    select(modulus);
    if (persistent.hasRoute(Persistent.PUBLIC_CUBES)
        && !persistent.hasRoute(Persistent.PUBLIC_POWERS)) {
      publicKey.setModulus(modulus, (short) 0, length);
      useThree();
    }
  }

  /**
   * result = base^exponent, for an exponent above 1. It may be secret. It may exceed the modulus,
   * except on the route {@link Persistent#SHORT_EXPONENTS}.
   */
  void power(byte[] base, short offset, byte[] exponent, byte[] result) {
    setExponent(exponent, powers);
    powers.run(base, offset, result);
  }

  /** Makes {@link #cube} work until the next power. The scratch is overwritten. */
  void startCubes(byte[] scratch) {
    if (!persistent.hasRoute(Persistent.PUBLIC_CUBES)) {
      Bytes.clear(scratch, (short) 0, length);
      scratch[(short) (length - 1)] = 3;
      setExponent(scratch, cubes);
    } else if (persistent.hasRoute(Persistent.PUBLIC_POWERS)) {
      useThree();
    }
  }

  /** x = x^3. */
  void cube(byte[] x) {
    cubes.run(x, (short) 0, x);
  }

  private void useThree() {
    publicKey.setExponent(THREE, (short) 0, (short) THREE.length);
    cubes.use(publicKey);
  }

  private void setExponent(byte[] exponent, RsaEngine engine) {
    if (persistent.hasRoute(Persistent.PUBLIC_POWERS)) {
      publicKey.setExponent(exponent, (short) 0, length);
      engine.use(publicKey);
    } else {
      RSAPrivateKey key = privateKeys[turn];
      key.setExponent(exponent, (short) 0, length);
      engine.use(key);
    }
  }
}
