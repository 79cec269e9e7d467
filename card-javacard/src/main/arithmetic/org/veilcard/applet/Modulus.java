package org.veilcard.applet;

import javacard.framework.Util;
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
  private final RsaEngine engine;
  private final RSAPrivateKey privateKey;
  private final RSAPublicKey publicKey;

  Modulus(short length, Ram ram, Persistent persistent) {
    this.length = length;
    this.persistent = persistent;
    engine = new RsaEngine(length);
    privateKey = engine.newPrivateKey(ram);
    publicKey = engine.newPublicKey();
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
      publicKey.setExponent(THREE, (short) 0, (short) THREE.length);
    }
  }

  /** result = base^exponent, for an exponent above 1. It may be secret, and exceed the modulus. */
  void power(byte[] base, short offset, byte[] exponent, byte[] result) {
    setExponent(exponent);
    engine.run(base, offset, result);
  }

  /** Makes {@link #cube} work until the next power. The scratch is overwritten. */
  void startCubes(byte[] scratch) {
    if (!persistent.hasRoute(Persistent.PUBLIC_CUBES)) {
      Bytes.clear(scratch, (short) 0, length);
      Util.arrayCopyNonAtomic(THREE, (short) 0, scratch, (short) (length - 1), (short) 1);
      setExponent(scratch);
      return;
    }
    if (persistent.hasRoute(Persistent.PUBLIC_POWERS)) {
      publicKey.setExponent(THREE, (short) 0, (short) THREE.length);
    }
    engine.use(publicKey);
  }

  /** x = x^3. */
  void cube(byte[] x) {
    engine.run(x, (short) 0, x);
  }

  private void setExponent(byte[] exponent) {
    if (persistent.hasRoute(Persistent.PUBLIC_POWERS)) {
      publicKey.setExponent(exponent, (short) 0, length);
      engine.use(publicKey);
    } else {
      privateKey.setExponent(exponent, (short) 0, length);
      engine.use(privateKey);
    }
  }
}
