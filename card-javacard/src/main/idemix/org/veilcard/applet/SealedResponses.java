package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The responses of a prepared showing on a chip that multiplies by cubes. Their part of the record
 * is the sealed mask of e*, then that of each hidden attribute, then w with its sealed mask.
 */
final class SealedResponses extends IdemixPart {
  /** Holds the longest short mask, and is a whole number of AES blocks. */
  private static final short MASK_BUFFER = 96;

  private static final short NUMBERS_IN_PAGE = Pool.PAGE / Credential.NUMBER_LENGTH;
  private static final short E_STAR_PADDING = Credential.NUMBER_LENGTH - IdemixSizes.E_STAR;

  /** Where w, and then v~, are put while they are sealed: behind any command that prepares. */
  private static final short SCRATCH = Ram.COMMAND + ShowHandler.REQUEST_LENGTH;

  private final PlainResponses plain;
  private final ShortResponse shortResponse;
  private final LongResponse longResponse;

  SealedResponses(Idemix scheme) {
    super(scheme);
    plain = scheme.responses;
    shortResponse = new ShortResponse(parts);
    longResponse = new LongResponse(parts, sizes.v, sizes.vHat);
  }

  /** Where the sealed mask of the hidden attribute with this rank lies, the secret key first. */
  short attributeOffset(short rank) {
    return (short) (sizes.eHat + rank * sizes.mHat);
  }

  short length(short hiddenCount) {
    return (short) (attributeOffset((short) (hiddenCount + 1)) + longResponse.storedLength());
  }

  /** Seals the masks of the proof under way into the start of a record. */
  void seal(short record) {
    shortResponse.startSealing();
    placeEStar();
    sealShort(Masks.E_TILDE, sizes.eTildeBits, sizes.eHat, record, (short) 0);

    short rank = 0;
    for (short attribute = 0; attribute <= credential.count(); attribute++) {
      if ((credential.disclosed() & (short) (1 << attribute)) == 0) {
        signature.readAttribute(attribute, a, ShortResponse.SECRET);
        short variable = Masks.ofAttribute(attribute);
        sealShort(variable, sizes.mTildeBits, sizes.mHat, record, attributeOffset(rank));
        rank++;
      }
    }

    short offset = attributeOffset(rank);
    plain.putW(SCRATCH);
    pool.write(record, offset, message, SCRATCH, sizes.v);
    plain.putMask(Masks.V_TILDE, sizes.vTildeBits, SCRATCH, sizes.vHat);
    longResponse.seal(record, offset, SCRATCH);
  }

  private void sealShort(short variable, short bits, short width, short record, short offset) {
    short start = ShortResponse.start(width);
    masks.read(variable, bits, (short) 0, b, MASK_BUFFER);
    Util.arrayCopyNonAtomic(b, (short) (MASK_BUFFER - width), c, start, width);
    shortResponse.seal(width);
    pool.write(record, offset, c, start, width);
  }

  /**
   * Adds e^ and the secret key's response to the reply. {@link #addForAttributes} depends on what
   * this leaves in a.
   */
  void addForEAndSecretKey(short record) {
    short length = (short) (sizes.eHat + sizes.mHat);
    short offset = reply.extend(length);
    pool.read(record, (short) 0, message, offset, length);
    shortResponse.startResponding();
    placeEStar();
    offset = shortResponse.respond(offset, sizes.eHat);
    signature.readAttribute((short) 0, a, ShortResponse.SECRET);
    shortResponse.respond(offset, sizes.mHat);
  }

  /** Adds m^ for each attribute in a mask. They are that many, and follow those of lower rank. */
  void addForAttributes(short record, short attributes, short count, short rank) {
    short width = sizes.mHat;
    short length = (short) (count * width);
    short offset = reply.extend(length);
    pool.read(record, (short) (sizes.eHat + rank * width), message, offset, length);

    // The numbers fill one page and part of the next, and are copied straight from there.
    short page = credential.record();
    byte[] a = this.a;
    for (attributes >>= 1; attributes != 0; attributes >>= NUMBERS_IN_PAGE) {
      page = pool.skip(page, (short) 1);
      byte[] numbers = pool.page(page, (short) 0);
      short number = 0;
      for (short left = (short) (attributes & 0xFF); left != 0; left >>= 1) {
        if ((left & 1) != 0) {
          Util.arrayCopyNonAtomic(
              numbers, number, a, ShortResponse.SECRET, Credential.NUMBER_LENGTH);
          offset = shortResponse.respond(offset, width);
        }
        number += Credential.NUMBER_LENGTH;
      }
    }
  }

  /** Adds w^, whose mask comes after that many short ones. */
  void addForW(short record, short rank) {
    longResponse.respond(record, attributeOffset(rank), reply.extend(sizes.vHat));
  }

  private void placeEStar() {
    short offset = ShortResponse.SECRET + E_STAR_PADDING;
    signature.read(signature.eStarOffset(), a, offset, IdemixSizes.E_STAR);
  }
}
