package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The draft's proof. With X = B - e·A stored, its five points take 6 + U multiplications for U
 * hidden messages:
 *
 * <pre>
 * D = r2·B     Abar = k·A     Bbar = k·X     with k = r1·r2
 * T1 = e~·Abar + r1~·D        T2 = r3~·D + Σ m~_j·H_j
 * </pre>
 *
 * <p>The responses are for e, -r1, -r3 and each hidden message, with r3 = 1/r2. The card draws k
 * and -r3, which give r2 by an inverse and -r1 by a product.
 *
 * <p>All that needs no challenge is the five compressed points, in c, and the <em>image</em> in the
 * message buffer: the secrets -r1 and -r3, and a sealed mask for each response. A prepared showing
 * is a page with the points, and then the image.
 */
final class BbsShowing extends BbsStage {
  // In c.
  private static final short A_BAR = 0;
  private static final short B_BAR = A_BAR + COMPRESSED;
  private static final short D = B_BAR + COMPRESSED;
  private static final short T1 = D + COMPRESSED;
  private static final short T2 = T1 + COMPRESSED;
  private static final short POINTS_LENGTH = T2 + COMPRESSED;

  /** Leaves room for what a gate's reply puts before the proof. 19 masks then end the buffer. */
  private static final short IMAGE = 128;

  private static final short MINUS_R1 = IMAGE;
  private static final short MINUS_R3 = MINUS_R1 + BbsScalars.SECRET_LENGTH;
  private static final short E_MASK = MINUS_R3 + BbsScalars.SECRET_LENGTH;
  private static final short R1_MASK = E_MASK + SCALAR;
  private static final short R3_MASK = R1_MASK + SCALAR;
  private static final short MESSAGE_MASKS = R3_MASK + SCALAR;
  private static final short LONGEST_IMAGE_END = MESSAGE_MASKS + (1 + Bbs.MOST_ATTRIBUTES) * SCALAR;

  // While the points are computed, the start of the message buffer holds the presentation header,
  // so the image's first part is not free yet. Until then -r3 waits after the header, -r1 in
  // Ram.challenge, and k and r2 in the places of T1 and T2.
  private static final short WAITING_R3 = E_MASK - SCALAR;
  private static final short K = T1;
  private static final short R2 = T2;

  // In b: two points that are bases later.
  private static final short WHOLE_A_BAR = 0;
  private static final short WHOLE_D = POINT;

  /** The draft writes each count and index in this many bytes. */
  private static final short INTEGER_LENGTH = 8;

  private static final short INDEXED_LENGTH = INTEGER_LENGTH + SCALAR;

  /** The hash takes the presentation header in one piece with the domain and its own length. */
  static final short LONGEST_HEADER = Ram.NUMBER_LENGTH - INDEXED_LENGTH;

  /** In {@link Ram#challenge}: how many bytes of the waiting proof have gone into the reply. */
  private static final short SENT = 0;

  BbsShowing(Parts parts, BbsScalars scalars, BlsCurve curve) {
    super(parts, scalars, curve);
  }

  static short preparedPages(short hiddenCount) {
    return (short) (1 + Pool.pagesFor((short) (imageEnd(hiddenCount) - IMAGE)));
  }

  void prepare(short record) {
    commit();
    finishImage();
    pool.write(record, (short) 0, c, (short) 0, POINTS_LENGTH);
    pool.write(record, Pool.PAGE, message, IMAGE, (short) (imageEnd() - IMAGE));
  }

  /** As {@link CardScheme#beginShowing}. */
  void begin(short record, boolean prepared, short header) {
    if (prepared) {
      pool.read(record, (short) 0, c, (short) 0, POINTS_LENGTH);
      hashChallenge(header);
    } else {
      ram.move(header, (short) 0, WAITING_R3);
      commit();
      hashChallenge((short) 0);
      finishImage();
      respond();
    }
    Util.setShort(challenge, SENT, (short) 0);
  }

  /** As {@link CardScheme#continueShowing}. The first segment always has room for c. */
  boolean continueReply(short record, boolean prepared) {
    byte[] state = challenge;
    short sent = Util.getShort(state, SENT);
    short end = imageEnd();
    if (sent == 0) {
      if (prepared) {
        pool.read(record, Pool.PAGE, message, IMAGE, (short) (end - IMAGE));
        respond();
      }
      startReply(prepared, BbsScalars.WIDE_LENGTH);
      reply.add(c, (short) 0, Ram.NUMBER_LENGTH);
      sent = Ram.NUMBER_LENGTH;
    }
    for (short total = proofLength(end); sent < total; sent += Ram.NUMBER_LENGTH) {
      short length = Bytes.min((short) (total - sent), Ram.NUMBER_LENGTH);
      if (length > reply.room()) {
        Util.setShort(state, SENT, sent);
        return false;
      }
      reply.add(sent == Ram.NUMBER_LENGTH ? a : b, (short) 0, length);
    }
    return true;
  }

  short unsentLength() {
    return (short) (proofLength(imageEnd()) - Util.getShort(challenge, SENT));
  }

  /** Of three points and the responses. Even with nothing hidden, that is more than c holds. */
  private static short proofLength(short imageEnd) {
    return (short) (imageEnd - (E_MASK - T1));
  }

  /** Computes the points, and seals the masks of the stored secrets. */
  private void commit() {
    byte[] message = this.message;
    BbsScalars scalars = this.scalars;
    BlsCurve curve = this.curve;
    scalars.draw(c, K);
    scalars.draw(message, WAITING_R3);
    for (short mask = (short) (imageEnd() - SCALAR); mask >= E_MASK; mask -= SCALAR) {
      scalars.draw(message, mask);
    }
    scalars.invert(message, WAITING_R3, c, R2);
    scalars.multiply(c, K, message, WAITING_R3, SCALAR);
    Util.arrayCopyNonAtomic(b, BbsScalars.PRODUCT, challenge, (short) 0, SCALAR);

    loadBase(B);
    curve.multiplyBy(c, R2);
    keepSum(D, WHOLE_D);
    loadBase(A);
    curve.multiplyBy(c, K);
    keepSum(A_BAR, WHOLE_A_BAR);
    loadBase(X);
    curve.multiplyAgain();
    curve.compress(c, B_BAR);

    curve.setBase(b, WHOLE_D);
    curve.multiplyBy(message, R1_MASK);
    curve.setBase(b, WHOLE_A_BAR);
    curve.addProduct(message, E_MASK);
    curve.compress(c, T1);

    curve.setBase(b, WHOLE_D);
    curve.multiplyBy(message, R3_MASK);
    short mask = MESSAGE_MASKS;
    for (short j = 0; j <= credential.count(); j++) {
      if ((hiddenMessages() & (short) (1 << j)) != 0) {
        loadKeyPoint((short) (KEY_GENERATORS + j), BlsCurve.BASE);
        curve.addProduct(message, mask);
        sealFor(secret(j), message, mask);
        mask += SCALAR;
      }
    }
    curve.compress(c, T2);
    sealFor(SECRET_E, message, E_MASK);
  }

  /** Moves -r1 and -r3 to their places, and seals their masks. */
  private void finishImage() {
    Util.arrayCopyNonAtomic(challenge, (short) 0, message, MINUS_R1, SCALAR);
    ram.move(WAITING_R3, MINUS_R3, SCALAR);
    scalars.expandAndSeal(message, MINUS_R1, message, R1_MASK);
    scalars.expandAndSeal(message, MINUS_R3, message, R3_MASK);
  }

  private void keepSum(short compressed, short whole) {
    curve.compress(c, compressed);
    Util.arrayCopyNonAtomic(a, BlsCurve.SUM, b, whole, POINT);
  }

  /**
   * Leaves in kept the hash of R ‖ each disclosed i and m_i ‖ the points ‖ domain ‖ the header's
   * length ‖ the header. It is never reduced: the responses take it as it is.
   */
  private void hashChallenge(short header) {
    byte[] a = this.a;
    short record = credential.record();
    short disclosed = credential.disclosed();
    short end = BbsHash.PREFIX_LENGTH + INTEGER_LENGTH;
    Util.arrayFillNonAtomic(a, (short) 0, Ram.NUMBER_LENGTH, (byte) 0);
    a[(short) (end - 1)] = (byte) (credential.count() - credential.hiddenCount(disclosed));
    // Each call of the hash engine has a price, so its input is gathered in a.
    for (byte i = 1; disclosed != 0; i++) {
      short bit = (short) (1 << i);
      if ((disclosed & bit) != 0) {
        disclosed ^= bit;
        if (end > Ram.NUMBER_LENGTH - INDEXED_LENGTH) {
          sha256.update(a, (short) 0, end);
          Bytes.clear(a);
          end = 0;
        }
        end += INTEGER_LENGTH;
        a[(short) (end - 1)] = i;
        pool.read(record, Credential.numberOffset(i), a, end, SCALAR);
        end += SCALAR;
      }
    }
    sha256.update(a, (short) 0, end);
    sha256.update(c, (short) 0, POINTS_LENGTH);

    // The header's length byte ends the integer that follows the domain.
    readDomain(a, (short) 0);
    Util.arrayFillNonAtomic(a, SCALAR, INTEGER_LENGTH, (byte) 0);
    short length = (short) (1 + (message[header] & 0xFF));
    end = Util.arrayCopyNonAtomic(message, header, a, (short) (INDEXED_LENGTH - 1), length);
    sha256.update(a, (short) 0, end);
    BbsHash.finish(sha256, BbsHash.FOR_CHALLENGE, a, b);
    Util.arrayCopyNonAtomic(b, (short) 0, kept, (short) 0, BbsScalars.WIDE_LENGTH);
  }

  /** Turns the masks into responses. The proof then waits in c, a and b, in that order. */
  private void respond() {
    byte[] message = this.message;
    byte[] a = this.a;
    BbsScalars scalars = this.scalars;
    scalars.startResponses(BbsScalars.WIDE_LENGTH);
    scalars.respond(message, MINUS_R1, message, R1_MASK);
    scalars.respond(message, MINUS_R3, message, R3_MASK);
    short record = credential.record();
    short secret = (short) (Credential.schemePartOffset(credential.count()) + SECRET_E);
    pool.read(record, secret, a, (short) 0, BbsScalars.SECRET_LENGTH);
    scalars.respond(a, (short) 0, message, E_MASK);
    short mask = MESSAGE_MASKS;
    for (short hidden = hiddenMessages(); hidden != 0; hidden = (short) ((hidden >> 1) & 0x7FFF)) {
      secret += STORED_SECRET_LENGTH;
      if ((hidden & 1) != 0) {
        pool.read(record, secret, a, (short) 0, BbsScalars.SECRET_LENGTH);
        scalars.respond(a, (short) 0, message, mask);
        mask += SCALAR;
      }
    }
    short forA = E_MASK + Ram.NUMBER_LENGTH - T1;
    short forB = E_MASK + 2 * Ram.NUMBER_LENGTH - T1;
    Util.arrayCopyNonAtomic(message, E_MASK, c, T1, (short) (forA - E_MASK));
    Util.arrayCopyNonAtomic(message, forA, a, (short) 0, Ram.NUMBER_LENGTH);
    Util.arrayCopyNonAtomic(message, forB, b, (short) 0, (short) (LONGEST_IMAGE_END - forB));
  }

  /** Bit j stands for message j. Message 0 is the card's secret. */
  private short hiddenMessages() {
    return (short) (credential.hidden() | 1);
  }

  private short imageEnd() {
    return imageEnd(credential.hiddenCount(credential.disclosed()));
  }

  private static short imageEnd(short hiddenCount) {
    return (short) (MESSAGE_MASKS + (1 + hiddenCount) * SCALAR);
  }
}
