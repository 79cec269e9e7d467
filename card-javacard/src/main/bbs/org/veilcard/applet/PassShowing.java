package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The proof of a pass, which hides no attribute and so needs only two points (Tessaro and Zhu,
 * "Revisiting BBS Signatures", 2023, section 5.2):
 *
 * <pre>
 * Abar = k·A     Bbar = k·X     T = a·B + b·Abar     s = a + c·k     t = b - c·e
 * </pre>
 *
 * <p>It is prepared in three steps, one for each random scalar, on one page. A step reads the page
 * into c and writes it back atomically, and the page says which step is next. So a card that leaves
 * the field loses only the step under way. An unprepared showing takes the same steps in c alone.
 */
final class PassShowing extends BbsStage {
  // The page. Between the steps, its last three fields hold the point that the next step needs.
  private static final short A_BAR = 0;
  private static final short B_BAR = A_BAR + COMPRESSED;
  private static final short T_MASK = B_BAR + COMPRESSED;
  private static final short K = T_MASK + SCALAR;
  private static final short CARRIED_POINT = K + SCALAR;
  private static final short S_MASK = K + BbsScalars.SECRET_LENGTH;
  private static final short DIGEST = S_MASK + SCALAR;

  // The page has no spare byte, but the top two bits of a compressed point are always 10. Those of
  // Abar count the steps, and have that value after the last.
  private static final byte STAGE = (byte) 0xC0;
  private static final byte AFTER_FIRST = 0x00;
  private static final byte AFTER_SECOND = 0x40;
  private static final byte COMPLETE = (byte) 0x80;

  /** The challenge is the last 31 bytes of a hash, and so below r. */
  private static final short CHALLENGE_LENGTH = Ram.HASH_LENGTH - 1;

  PassShowing(Parts parts, BbsScalars scalars, BlsCurve curve) {
    super(parts, scalars, curve);
  }

  /** As {@link CardScheme#prepareStep}. */
  boolean prepareStep(short record, boolean first) {
    byte[] page = pool.page(record, (short) 0);
    if (first) {
      randomise();
    } else {
      Util.arrayCopyNonAtomic(page, (short) 0, c, (short) 0, Pool.PAGE);
      byte stage = (byte) (c[A_BAR] & STAGE);
      if (stage == AFTER_FIRST) {
        startCommitment();
      } else if (stage == AFTER_SECOND) {
        finishCommitment();
      }
    }
    Util.arrayCopy(c, (short) 0, page, (short) 0, Pool.PAGE);
    return (byte) (c[A_BAR] & STAGE) == COMPLETE;
  }

  void prepare(short record) {
    commit();
    pool.write(record, (short) 0, c, (short) 0, Pool.PAGE);
  }

  /** As {@link CardScheme#beginShowing}: c = H(digest ‖ presentation header). */
  void begin(short record, boolean prepared, short header) {
    if (prepared) {
      pool.read(record, (short) 0, c, (short) 0, Pool.PAGE);
    } else {
      commit();
    }
    byte[] a = this.a;
    short data = Util.arrayCopyNonAtomic(c, DIGEST, a, (short) 0, Ram.HASH_LENGTH);
    short length = (short) (message[header] & 0xFF);
    short end = Util.arrayCopyNonAtomic(message, (short) (header + 1), a, data, length);
    sha256.doFinal(a, (short) 0, end, a, (short) 0);
    Util.arrayCopyNonAtomic(a, (short) 1, kept, (short) 0, CHALLENGE_LENGTH);
  }

  /** Adds Abar, Bbar, s and t to the reply. They always fit its first segment. */
  void respond(boolean prepared) {
    byte[] c = this.c;
    scalars.startResponses(CHALLENGE_LENGTH);
    scalars.respond(c, K, c, S_MASK);
    read(SECRET_E, a, (short) 0, BbsScalars.SECRET_LENGTH);
    scalars.respond(a, (short) 0, c, T_MASK);
    startReply(prepared, CHALLENGE_LENGTH);
    reply.add(c, A_BAR, T_MASK);
    reply.add(c, S_MASK, SCALAR);
    reply.add(c, T_MASK, SCALAR);
  }

  private void commit() {
    randomise();
    startCommitment();
    finishCommitment();
  }

  /** Draws k, and computes Bbar and Abar. */
  private void randomise() {
    scalars.draw(c, K);
    loadBase(X);
    curve.multiplyBy(c, K);
    curve.compress(c, B_BAR);
    loadBase(A);
    curve.multiplyAgain();
    curve.compress(c, A_BAR);
    Bytes.clear(c, T_MASK, SCALAR);
    carrySum(AFTER_FIRST);
  }

  /** Draws b, and computes b·Abar. */
  private void startCommitment() {
    scalars.draw(c, T_MASK);
    curve.setBase(c, CARRIED_POINT);
    curve.multiplyBy(c, T_MASK);
    carrySum(AFTER_SECOND);
    sealFor(SECRET_E, c, T_MASK);
  }

  /** Draws a, computes T, and hashes statement ‖ Abar ‖ Bbar ‖ T. */
  private void finishCommitment() {
    Util.arrayCopyNonAtomic(c, CARRIED_POINT, a, BlsCurve.SUM, POINT);
    scalars.draw(c, S_MASK);
    loadBase(B);
    curve.addProduct(c, S_MASK);
    setStage(COMPLETE);

    read(STATEMENT, b, (short) 0, Ram.HASH_LENGTH);
    short t = Util.arrayCopyNonAtomic(c, A_BAR, b, Ram.HASH_LENGTH, T_MASK);
    curve.compress(b, t);
    sha256.doFinal(b, (short) 0, (short) (t + COMPRESSED), c, DIGEST);
    scalars.expandAndSeal(c, K, c, S_MASK);
  }

  private void carrySum(byte stage) {
    Util.arrayCopyNonAtomic(a, BlsCurve.SUM, c, CARRIED_POINT, POINT);
    setStage(stage);
  }

  private void setStage(byte stage) {
    c[A_BAR] = (byte) ((c[A_BAR] & ~STAGE) | stage);
  }
}
