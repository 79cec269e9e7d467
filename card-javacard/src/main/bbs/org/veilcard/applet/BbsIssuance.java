package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.CryptoException;

/**
 * The card's side of an issuance. It cannot pair, so the issuer proves instead that the signature
 * is under the key in W1. That, the check of each point's group, and the key's fingerprint leave an
 * issuer no way to mark the card.
 */
final class BbsIssuance extends BbsStage {
  static final short COMMIT = 0;
  static final short ACCEPT = 1;

  private static final short NONCE_LENGTH = 16;

  // The data of ACCEPT: the signature, then the issuer's proof.
  private static final short SENT_A = Ram.COMMAND;
  private static final short SENT_E = SENT_A + POINT;
  private static final short SENT_CHALLENGE = SENT_E + SCALAR;
  private static final short SENT_RESPONSE = SENT_CHALLENGE + SCALAR;
  private static final short SENT_END = SENT_RESPONSE + SCALAR;

  /** A hash's input is put together in c: this tag, a letter, the domain, and compressed points. */
  private static final byte[] TAG = {'V', 'C', '-', 'B', 'B', 'S', '-'};

  private static final short LETTER = 7;
  private static final short FIRST_POINT = LETTER + 1 + SCALAR;
  private static final short SECOND_POINT = FIRST_POINT + COMPRESSED;
  private static final short THIRD_POINT = SECOND_POINT + COMPRESSED;
  private static final short FOURTH_POINT = THIRD_POINT + COMPRESSED;

  /** In the message buffer: a secret on its way to the record, and then a mask. */
  private static final short SECRET = Ram.PARKING;

  private static final short MASK = SECRET + STORED_SECRET_LENGTH;

  BbsIssuance(Parts parts, BbsScalars scalars, BlsCurve curve) {
    super(parts, scalars, curve);
  }

  /** As {@link CardScheme#takeKeyElement}. */
  void takeKeyElement(short index, short length) {
    Status.requireLength(length, index == 0 ? (short) (SCALAR + 1) : POINT);
    Status.requireValid(
        index == 0
            ? (message[Ram.COMMAND + SCALAR] & 0xFE) == 0
            : curve.isMember(message, Ram.COMMAND, (short) 1));
    pool.write(credential.key(), (short) (index * POINT), message, Ram.COMMAND, length);
  }

  /** As {@link CardScheme#toNumber}: the draft's messages_to_scalars. */
  void toNumber(short offset, short length, boolean text) {
    Status.requireValid(text || length == 0 || message[offset] != 0);
    Bytes.clear(c);
    sha256.update(c, (short) 0, BbsHash.PREFIX_LENGTH);
    sha256.update(message, offset, length);
    BbsHash.finish(sha256, BbsHash.FOR_VALUE, b, a);
    // The product with 1 reduces the hash.
    c[SCALAR - 1] = 1;
    scalars.multiply(c, (short) 0, a, (short) 0, BbsScalars.WIDE_LENGTH);
    Util.arrayCopyNonAtomic(b, BbsScalars.PRODUCT, a, (short) 0, SCALAR);
  }

  /** Draws s, and sends s·H_0 with a Schnorr proof, whose response is mask - c·s. */
  void commit(short length) {
    Status.requireLength(length, NONCE_LENGTH);
    scalars.draw(message, SECRET);
    scalars.draw(message, MASK);
    storeSecret(secret((short) 0));
    loadKeyPoint(KEY_GENERATORS, BlsCurve.BASE);
    curve.multiplyBy(message, SECRET);
    curve.compress(c, FIRST_POINT);
    curve.multiplyBy(message, MASK);
    curve.compress(c, SECOND_POINT);
    short end = Util.arrayCopyNonAtomic(message, Ram.COMMAND, c, THIRD_POINT, NONCE_LENGTH);
    hashChallenge((byte) 'S', end);
    scalars.multiply(message, SECRET, kept, (short) 0, SCALAR);
    BbsScalars.subtract(message, MASK, b, BbsScalars.PRODUCT);
    reply.add(c, FIRST_POINT, COMPRESSED);
    reply.add(kept, (short) 0, SCALAR);
    reply.add(message, MASK, SCALAR);
  }

  /** Checks the signature, and fills the record. */
  void accept(short length, short repeats) {
    boolean isPass = secretCount() == 0;
    // Whoever sees a pass's signature can show it, so it must not cross an open link.
    Status.require(!isPass || session.hasAny(Session.DESK), Status.DENIED);
    Status.requireLength(length, (short) (SENT_END - Ram.COMMAND));
    for (short sent = SENT_E; sent < SENT_END; sent += SCALAR) {
      Status.requireValid(
          BbsScalars.belowMask(message, sent, BlsConstants.R) != 0
              && Bytes.leadingZeros(message, sent, SCALAR) != SCALAR);
    }
    Status.requireValid(curve.isMember(message, SENT_A, repeats));

    for (short attribute = 1; attribute <= credential.count(); attribute++) {
      pool.read(credential.record(), Credential.numberOffset(attribute), message, SECRET, SCALAR);
      storeSecret(secret(attribute));
    }
    Bytes.clear(message, SECRET, SCALAR);
    BbsScalars.subtract(message, SECRET, message, SENT_E);
    Status.require(isSignedByKey(), Status.BAD_SIGNATURE);

    if (isPass) {
      // Its response is b - c·e, so its secret is -e.
      storeSecret(SECRET_E);
      storeStatement();
    } else {
      ram.move(SENT_E, SECRET, SCALAR);
      storeSecret(SECRET_E);
      // BbsShowing multiplies B by an inverse that has a stray factor. This cancels it.
      loadBase(B);
      curve.multiplyBy(BlsConstants.DERIVED, BlsConstants.INVERSE_SCALE);
      storeSum(B);
    }
  }

  /** With -e as the secret: stores A, B and X, and checks that log_A X = log_G W1. */
  private boolean isSignedByKey() {
    try {
      loadKeyPoint(KEY_BASE, BlsCurve.SUM);
      short generator = KEY_GENERATORS;
      for (short i = (short) (1 - secretCount()); i <= credential.count(); i++) {
        loadKeyPoint(generator++, BlsCurve.BASE);
        read(secret(i), b, (short) 0, SCALAR);
        curve.addProduct(b, (short) 0);
      }
      storeSum(B);
      curve.setBase(message, SENT_A);
      curve.addProduct(message, SECRET);
      storeSum(X);
      curve.compress(c, SECOND_POINT);
      Util.arrayCopyNonAtomic(message, SENT_A, a, BlsCurve.SUM, POINT);
      storeSum(A);
      curve.compress(c, FIRST_POINT);

      // The issuer's two commitments are z·G + c·W1 and z·A + c·X.
      curve.setBase(BlsConstants.G, (short) 0);
      curve.multiplyBy(message, SENT_RESPONSE);
      loadKeyPoint(KEY_W1, BlsCurve.BASE);
      curve.addProduct(message, SENT_CHALLENGE);
      curve.compress(c, THIRD_POINT);
      loadBase(A);
      curve.multiplyBy(message, SENT_RESPONSE);
      loadBase(X);
      curve.addProduct(message, SENT_CHALLENGE);
      curve.compress(c, FOURTH_POINT);
    } catch (CryptoException atInfinity) {
      return false;
    }
    hashChallenge((byte) 'K', (short) (FOURTH_POINT + COMPRESSED));
    return Util.arrayCompare(kept, (short) 0, message, SENT_CHALLENGE, SCALAR) == 0;
  }

  /** Hashes, once for all its taps, what a pass proves: its domain and its attributes. */
  private void storeStatement() {
    short length = (short) (credential.count() * SCALAR);
    c[LETTER] = 'P';
    sha256.update(c, (short) 0, FIRST_POINT);
    pool.read(credential.record(), Credential.numberOffset((short) 1), message, (short) 0, length);
    sha256.doFinal(message, (short) 0, length, a, (short) 0);
    write(STATEMENT, a, (short) 0, Ram.HASH_LENGTH);
  }

  /** Leaves a challenge in kept. With its first byte cleared, it is below r. */
  private void hashChallenge(byte letter, short end) {
    Util.arrayCopyNonAtomic(TAG, (short) 0, c, (short) 0, LETTER);
    c[LETTER] = letter;
    readDomain(c, (short) (LETTER + 1));
    sha256.doFinal(c, (short) 0, end, kept, (short) 0);
    kept[0] = 0;
  }

  private void storeSecret(short offset) {
    scalars.expand(message, SECRET);
    short bias = SECRET + BbsScalars.SECRET_LENGTH;
    Util.arrayCopyNonAtomic(b, BbsScalars.BIAS, message, bias, SCALAR);
    write(offset, message, SECRET, STORED_SECRET_LENGTH);
  }

  private void storeSum(short offset) {
    write(offset, a, BlsCurve.SUM, POINT);
  }

  private void write(short offset, byte[] source, short sourceOffset, short length) {
    offset += Credential.schemePartOffset(credential.count());
    pool.write(credential.record(), offset, source, sourceOffset, length);
  }
}
