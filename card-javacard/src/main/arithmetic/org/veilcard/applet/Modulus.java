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

  final short length;

  private final Persistent persistent;
  private final RsaEngine powers;
  private final RsaEngine cubes;
  private final RSAPrivateKey privateKey;
  private final RSAPublicKey publicKey;

  Modulus(short length, Ram ram, Persistent persistent) {
    this.length = length;
    this.persistent = persistent;
    powers = new RsaEngine(length);
    cubes = new RsaEngine(length);
    privateKey = powers.newPrivateKey(ram);
    publicKey = cubes.newPublicKey();
  }

  boolean hasTransientKey() {
    return privateKey.getType() != KeyBuilder.TYPE_RSA_PRIVATE;
  }

  /** Selects an odd modulus with its top bit set, for powers alone. */
  void select(byte[] modulus) {
    if (persistent.hasRoute(Persistent.PUBLIC_POWERS)) {
      publicKey.setModulus(modulus, (short) 0, length);
    } else {
      privateKey.setModulus(modulus, (short) 0, length);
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

  /** result = base^exponent, for an exponent above 1. It may be secret, and exceed the modulus. */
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
      privateKey.setExponent(exponent, (short) 0, length);
      engine.use(privateKey);
    }
  }
}
