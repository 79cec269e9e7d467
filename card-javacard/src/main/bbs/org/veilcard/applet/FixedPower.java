package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.KeyBuilder;
import javacard.security.RSAPrivateKey;
import javacard.security.RSAPublicKey;
import javacardx.crypto.Cipher;

/**
 * One power modulo the group order r, fully reduced, from an RSA key that is initialised once.
 *
 * <p>The modulus is r·m^2, with m = 256^width + 1. For a number y of that width, y·m is just y
 * written twice. Its k-th power is m^2·v with v = m^(k-2)·y^k mod r, and so ends in the 32 bytes of
 * v. No bytecode touches a digit, and y may be much longer than r.
 *
 * <p>Since r has 255 bits, the modulus is one bit shorter than its key. The self-test finds out
 * whether the chip takes it in a public key, or else in a private one.
 */
final class FixedPower extends Component {
  private static final short TOP = BbsScalars.LENGTH;

  private final short width;
  final RsaEngine engine;
  private final RSAPublicKey publicKey;
  private final RSAPrivateKey privateKey;

  /** The modulus has this many bytes: 32, and twice the width. */
  FixedPower(Parts parts, short length) {
    super(parts);
    width = (short) ((short) (length - TOP) / 2);
    engine = new RsaEngine(length);
    publicKey = engine.newPublicKey();
    privateKey = engine.newPrivateKey(KeyBuilder.TYPE_RSA_PRIVATE);
  }

  /**
   * Initialises one of the two keys. Uses a.
   *
   * @param publicLength how many bytes of the exponent a public key is given. The exponent ends b,
   *     and the rest of b is zero.
   */
  void load(boolean usePrivateKey, short publicLength) {
    short middle = width;
    short low = (short) (2 * width);
    short length = (short) (low + TOP);
    Bytes.clear(a);
    Util.arrayCopyNonAtomic(BlsConstants.R, (short) 0, a, (short) 0, TOP);
    Util.arrayCopyNonAtomic(a, (short) 0, a, middle, TOP);
    Util.arrayCopyNonAtomic(a, (short) 0, a, low, TOP);
    Bytes.add(a, middle, a, low, TOP, (short) 0);
    if (usePrivateKey) {
      privateKey.setModulus(a, (short) 0, length);
      privateKey.setExponent(b, (short) (Ram.NUMBER_LENGTH - length), length);
      engine.cipher.init(privateKey, Cipher.MODE_DECRYPT);
    } else {
      publicKey.setModulus(a, (short) 0, length);
      publicKey.setExponent(b, (short) (Ram.NUMBER_LENGTH - publicLength), publicLength);
      engine.cipher.init(publicKey, Cipher.MODE_ENCRYPT);
    }
  }

  /** Leaves v in a, at twice the width. */
  void raise(byte[] y, short offset) {
    byte[] a = this.a;
    short width = this.width;
    Util.arrayCopyNonAtomic(y, offset, a, Util.arrayCopyNonAtomic(y, offset, a, TOP, width), width);
    Util.arrayFillNonAtomic(a, (short) 0, TOP, (byte) 0);
    engine.run(a, (short) 0, a);
  }
}
