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
 *
 * <p>Cubes modulo q·m^2 also multiply by a constant, and sooner than {@link Scalars#scale}. Let y =
 * Z + t, where Z is the operand times 2^256, in the place of W, and the <em>tail</em> t is in the
 * place of K. The cube ends in C(t) = m·y^3 mod q, and with D(t) = C(t + 1) - C(t),
 *
 * <pre>D(u) - D(-u - 1) = 6m·(2u + 1)·Z.</pre>
 *
 * <p>So u sets the factor. Neither u nor q - u - 1 ends in FF, so adding 1 needs no carry.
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
  private static final short LAST_OF_TAIL = SEALED + Scalars.LENGTH - 1;
  private static final short RESULT = Ram.NUMBER_LENGTH - Scalars.LENGTH;

  private final CubePlacement placement;
  private final RsaEngine reducer = new RsaEngine(Ram.NUMBER_LENGTH);
  private final RSAPublicKey reducerKey = reducer.newPublicKey();
  private final RsaEngine cuber = new RsaEngine(Ram.NUMBER_LENGTH);
  private final RSAPublicKey cuberKey = cuber.newPublicKey();
  private boolean loaded;

  PoweredTokenResponses(Scalars scalars) {
    super(scalars, CardScheme.FORM_OFFSETS, Scalars.POWERED_ANSWER);
    placement = new CubePlacement(parts);
  }

  /** Initialises the keys, once for the life of the card, with q·m^2 = q ‖ 2q ‖ q. Uses a. */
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
    reducer.load(reducerKey, modulus, E);
    cuber.load(cuberKey, modulus, RsaEngine.THREE);
    loaded = true;
  }

  @Override
  void scaleInverse(short secret) {
    Bytes.clear(c);
    Util.arrayCopyNonAtomic(message, secret, c, (short) (SEALED - Scalars.LENGTH), Scalars.LENGTH);
    scale(secret, Scalars.KEY_TAIL);
  }

  @Override
  void complete(short secret) {
    placement.startSealing();
    cube(message, secret);
    Bytes.clear(c);
    Util.arrayCopyNonAtomic(b, WINDOW, c, (short) (Y + 1), WINDOW_LENGTH);
    scale((short) (secret + Scalars.LENGTH), Scalars.BIAS_TAIL);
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
    Util.arrayCopyNonAtomic(b, WINDOW, c, (short) (Y + 1), WINDOW_LENGTH);
    raise(reducer, b);
    Util.arrayCopyNonAtomic(b, RESULT, message, response, Scalars.LENGTH);
  }

  /** Leaves the window in b. */
  private void cube(byte[] secret, short offset) {
    Util.arrayCopyNonAtomic(secret, offset, a, CubePlacement.SECRET, Scalars.LENGTH);
    parts.ring.cube(a, b);
  }

  /** Writes Z, which is in c, times the factor of a tail u. */
  private void scale(short result, short tail) {
    Util.arrayCopyNonAtomic(scalars.derived, tail, c, SEALED, Scalars.LENGTH);
    subtractCubes();
    Util.arrayCopyNonAtomic(b, RESULT, message, result, Scalars.LENGTH);
    // The tail is now u + 1, so this gives -u - 1.
    scalars.negate(c, SEALED);
    subtractCubes();
    scalars.subtract(message, result, b, RESULT);
  }

  /** Leaves D(t) at the end of b, and t + 1 as the tail. */
  private void subtractCubes() {
    raise(cuber, a);
    c[LAST_OF_TAIL]++;
    raise(cuber, b);
    scalars.subtract(b, RESULT, a, RESULT);
  }

  /** Raises y·m, for the y that is in c. Zeros before y keep that below the modulus. */
  private void raise(RsaEngine engine, byte[] power) {
    byte[] c = this.c;
    Util.arrayCopyNonAtomic(c, Y, c, (short) (Y + Y_LENGTH), Y_LENGTH);
    engine.run(c, (short) 0, power);
  }
}
