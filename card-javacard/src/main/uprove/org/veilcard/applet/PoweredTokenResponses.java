package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.RSAPublicKey;

/**
 * Responses from two public-key operations. Bytecode is slower than either, so at the tap numbers
 * are only put side by side, and never added.
 *
 * <ol>
 *   <li>With x' = x / 2^256 mod q, the cube of {@link CubePlacement} holds a window of 79 bytes, W
 *       = W_0 + c·x' + a term in c alone. W_0 is the window for c = 0.
 *   <li>The helper is the bias -W_0·2^256 mod q, and the mask is sealed as K = w + bias. So y = W ‖
 *       K is congruent to r, but for the term in c.
 *   <li>Modulo q·m^2, with m = 2^896 + 1, the multiple y·m is y written twice. Its power e = 65537
 *       ends in the 32 bytes of m^(e-2)·y^e mod q, which tell nothing of y but its residue.
 * </ol>
 *
 * <p>The terminal takes the e-th root modulo q and subtracts the term in c.
 */
final class PoweredTokenResponses extends TokenResponses {
  private static final byte[] E = {1, 0, 1};

  private static final short WINDOW_LENGTH = 79;
  private static final short WINDOW = CubePlacement.LAST + 1 - WINDOW_LENGTH;

  /** In c: y, as the window's carry, the window and K. Its second copy ends the buffer. */
  private static final short Y = 32;

  private static final short Y_LENGTH = 1 + WINDOW_LENGTH + Scalars.LENGTH;

  /** In c: the top of W_0, which follows K in a sealed mask. */
  private static final short TOP = SEALED + Scalars.LENGTH;

  private static final short TOP_LENGTH = SEALED_LENGTH - Scalars.LENGTH;
  private static final short RESULT = Ram.NUMBER_LENGTH - Scalars.LENGTH;

  private final CubePlacement placement;
  private final RsaEngine engine = new RsaEngine(Ram.NUMBER_LENGTH);
  private final RSAPublicKey key = engine.newPublicKey();
  private boolean loaded;

  PoweredTokenResponses(Scalars scalars) {
    super(scalars, CardScheme.FORM_OFFSETS, Scalars.POWERED_ANSWER);
    placement = new CubePlacement(parts);
  }

  /** Initialises the key, once for the life of the card, with q·m^2 = q ‖ 2q ‖ q. Uses a. */
  void load() {
    if (loaded) {
      return;
    }
    byte[] modulus = a;
    byte[] q = scalars.q;
    short middle = RESULT - Y_LENGTH;
    Bytes.clear(modulus);
    Util.arrayCopyNonAtomic(q, (short) 0, modulus, (short) 0, Scalars.LENGTH);
    Util.arrayCopyNonAtomic(q, (short) 0, modulus, middle, Scalars.LENGTH);
    Util.arrayCopyNonAtomic(q, (short) 0, modulus, RESULT, Scalars.LENGTH);
    modulus[(short) (middle - 1)] =
        (byte) Bytes.add(modulus, middle, q, (short) 0, Scalars.LENGTH, (short) 0);
    key.setModulus(modulus, (short) 0, Ram.NUMBER_LENGTH);
    key.setExponent(E, (short) 0, (short) E.length);
    engine.use(key);
    loaded = true;
  }

  /** Reduces W_0·2^256 as the terminal reduces a response: by the power and its root. */
  @Override
  void complete(short secret) {
    short bias = (short) (secret + Scalars.LENGTH);
    placement.startSealing();
    cube(message, secret);
    Bytes.clear(c);
    power(bias);
    scalars.root(message, bias);
    scalars.scale(message, bias, Scalars.BIAS_SCALE);
  }

  @Override
  void seal(short mask) {
    Util.arrayCopyNonAtomic(message, mask, c, SEALED, Scalars.LENGTH);
    scalars.add(c, SEALED, b, HELPER);
    placement.startSealing();
    cube(b, SECRET);
    Util.arrayCopyNonAtomic(b, WINDOW, c, TOP, TOP_LENGTH);
  }

  /**
   * The window has lost its carry if it is now below W_0. The top 8 bytes decide that, for all but
   * one challenge in 2^63.
   */
  @Override
  void respond(short response) {
    byte[] b = this.b;
    byte[] c = this.c;
    placement.startResponding();
    cube(b, SECRET);
    short borrow = 0;
    for (short i = WINDOW + TOP_LENGTH - 1; i >= WINDOW; i--) {
      borrow =
          (short)
              ((short) (borrow + (b[i] & 0xFF) - (c[(short) (i + (TOP - WINDOW))] & 0xFF)) >> 8);
    }
    Util.arrayFillNonAtomic(c, (short) 0, Y, (byte) 0);
    c[Y] = (byte) -borrow;
    power(response);
  }

  /** Leaves the window in b. */
  private void cube(byte[] secret, short offset) {
    Util.arrayCopyNonAtomic(secret, offset, a, CubePlacement.SECRET, Scalars.LENGTH);
    parts.ring.cube(a, b);
  }

  /** Joins the window to the carry and K that are in c, and raises y. */
  private void power(short result) {
    byte[] c = this.c;
    Util.arrayCopyNonAtomic(b, WINDOW, c, (short) (Y + 1), WINDOW_LENGTH);
    Util.arrayCopyNonAtomic(c, Y, c, (short) (Y + Y_LENGTH), Y_LENGTH);
    engine.run(c, (short) 0, b);
    Util.arrayCopyNonAtomic(b, RESULT, message, result, Scalars.LENGTH);
  }
}
