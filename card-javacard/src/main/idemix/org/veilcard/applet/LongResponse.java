package org.veilcard.applet;

import javacard.framework.Util;

/**
 * r = mask + c·x for a secret x of 190 to 378 bytes, from four cubes and one pass at the tap.
 *
 * <p>x is cut in two after 189 bytes, and each piece goes through the {@link CubePair} with z at
 * position 33, so that its product starts at position 34. Sealing subtracts G(z + 1) from the mask.
 * The top of Y^2 / 2 + Y reaches into each product; the terminal takes it out again.
 *
 * <p>The carry into a product comes from a run-in of eight bytes. Their true value is part of Y^2,
 * so the carry is wrong for about one challenge in 2^61, and then the proof does not verify.
 *
 * <p>The stored form is x, then the high piece's sealed mask, then the low piece's.
 */
final class LongResponse extends Component {
  private static final short LOW_PIECE = 189;
  private static final short RUN_IN = 8;
  private static final short OVERLAP = Ram.HASH_LENGTH;

  // Indices in the ring's operands.
  private static final short CHALLENGE = CubeRing.LAST - Ram.HASH_LENGTH;
  private static final short AFTER_PRODUCT = CubeRing.LENGTH - 34;
  private static final short END_OF_RUN_IN = AFTER_PRODUCT + RUN_IN;
  private static final short LOW_PRODUCT = AFTER_PRODUCT - LOW_PIECE - OVERLAP;

  private final CubeRing ring;

  private final short secretLength;
  private final short highPiece;
  private final short highWidth;
  private final short highProduct;

  /** For a secret and a response of these lengths; the response has at most 410 bytes. */
  LongResponse(Parts parts, short secretLength, short width) {
    super(parts);
    ring = parts.ring;
    this.secretLength = secretLength;
    highPiece = (short) (secretLength - LOW_PIECE);
    highWidth = (short) (width - LOW_PIECE);
    highProduct = (short) (AFTER_PRODUCT - highWidth);
  }

  short storedLength() {
    return (short) (secretLength + 2 * END_OF_RUN_IN - highProduct - LOW_PRODUCT);
  }

  /**
   * Adds the sealed masks to a record that already holds x at the offset. The mask lies in the
   * message buffer, at the response's width. Uses a, b and c.
   */
  void seal(short record, short offset, short mask) {
    short sealed = (short) (offset + secretLength);
    placeSecret(record, offset, highPiece);
    sealPiece(mask, highWidth, highProduct, record, sealed);
    sealed += (short) (END_OF_RUN_IN - highProduct);
    placeSecret(record, (short) (offset + highPiece), LOW_PIECE);
    sealPiece((short) (mask + highWidth), LOW_PIECE, LOW_PRODUCT, record, sealed);
  }

  private void sealPiece(short mask, short maskLength, short first, short record, short offset) {
    byte[] k = c;
    short last = END_OF_RUN_IN - 1;
    Bytes.clear(k);
    Util.arrayCopyNonAtomic(message, mask, k, (short) (AFTER_PRODUCT - maskLength), maskLength);
    CubePair.compute(ring);
    SignedDigits.convertWithDifference(k, a, b, first, last);
    pool.write(record, offset, k, first, (short) (END_OF_RUN_IN - first));
  }

  /** Writes r plus the terms in c to the target in the message buffer. Uses a, b and c. */
  void respond(short record, short offset, short target) {
    byte[] k = c;
    byte[] a = this.a;
    byte[] b = this.b;
    short last = END_OF_RUN_IN - 1;
    short sealed = (short) (offset + secretLength);
    short highSealedLength = (short) (END_OF_RUN_IN - highProduct);
    short overlap = (short) (target + highWidth - OVERLAP);

    cubePiece(record, (short) (offset + highPiece), LOW_PIECE);
    pool.read(
        record,
        (short) (sealed + highSealedLength),
        k,
        LOW_PRODUCT,
        (short) (END_OF_RUN_IN - LOW_PRODUCT));
    SignedDigits.addDifference(k, b, a, LOW_PRODUCT, last, (short) 0);
    Util.arrayCopyNonAtomic(k, LOW_PRODUCT, message, overlap, (short) (OVERLAP + LOW_PIECE));

    // The low product's top bytes are added on the way through the high one.
    cubePiece(record, offset, highPiece);
    pool.read(record, sealed, k, highProduct, highSealedLength);
    short shared = AFTER_PRODUCT - OVERLAP;
    short sum = SignedDigits.addDifference(k, b, a, AFTER_PRODUCT, last, (short) 0);
    short lastShared = (short) (overlap + OVERLAP - 1);
    sum =
        SignedDigits.addDifference(
            k, b, a, shared, (short) (AFTER_PRODUCT - 1), sum, message, lastShared);
    SignedDigits.addDifference(k, b, a, highProduct, (short) (shared - 1), sum);
    Util.arrayCopyNonAtomic(k, highProduct, message, target, highWidth);
  }

  private void cubePiece(short record, short offset, short length) {
    Util.arrayFillNonAtomic(a, (short) 0, CHALLENGE, (byte) 0);
    pool.read(record, offset, a, (short) (CHALLENGE - length), length);
    Util.arrayCopyNonAtomic(challenge, (short) 0, a, CHALLENGE, Ram.HASH_LENGTH);
    CubePair.compute(ring);
  }

  private void placeSecret(short record, short offset, short length) {
    Bytes.clear(a);
    pool.read(record, offset, a, (short) (CHALLENGE - length), length);
  }
}
