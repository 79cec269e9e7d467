package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.RSAPublicKey;

/** Cubes modulo N = 3·2^2046 - 1, out of which products of integers are read. */
final class CubeRing extends RamClient {
  static final short LENGTH = 256;
  static final short LAST = LENGTH - 1;

  private static final byte TOP_OF_N = (byte) 0xBF;

  final RsaEngine engine = new RsaEngine(LENGTH);
  private final RSAPublicKey key = engine.newPublicKey();
  private boolean loaded;

  CubeRing(Ram ram) {
    super(ram);
  }

  /** Initialises the key, once for the life of the card. Uses a. */
  void load() {
    if (!loaded) {
      Util.arrayFillNonAtomic(a, (short) 0, LENGTH, (byte) 0xFF);
      a[0] = TOP_OF_N;
      engine.load(key, a, RsaEngine.THREE);
      loaded = true;
    }
  }

  /** result = x^3 mod N, for x below N. */
  void cube(byte[] x, byte[] result) {
    engine.run(x, (short) 0, result);
  }
}
