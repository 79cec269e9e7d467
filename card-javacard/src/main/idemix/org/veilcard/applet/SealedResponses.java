package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The responses of a prepared showing on a chip that multiplies by cubes. Their part of the record
 * is the sealed mask of e*, then that of each hidden attribute, then w with its sealed mask.
 */
final class SealedResponses {
  /** Holds the longest short mask, and is a whole number of AES blocks. */
  private static final short MASK_BUFFER = 96;

  private static final short E_STAR_PADDING = Credential.NUMBER_LENGTH - IdemixSizes.E_STAR;

  /** Where w, and then v~, are put while they are sealed: behind any command that prepares. */
  private static final short SCRATCH = Ram.COMMAND + Entry.LONGEST_REQUEST;

  private final Ram ram;
  private final Pool pool;
  private final Reply reply;
  private final Credential credential;
  private final Masks masks;
  private final IdemixSizes sizes;
  private final IdemixSignature signature;
  private final PlainResponses plain;
  private final ShortResponse shortResponse;
  private final LongResponse longResponse;

  SealedResponses(
      Parts parts,
      Masks masks,
      IdemixSizes sizes,
      IdemixSignature signature,
      PlainResponses plain) {
    ram = parts.ram;
    pool = parts.pool;
    reply = parts.reply;
    credential = parts.credential;
    this.masks = masks;
    this.sizes = sizes;
    this.signature = signature;
    this.plain = plain;
    shortResponse = new ShortResponse(ram, parts.ring);
    longResponse = new LongResponse(ram, pool, parts.ring, sizes.v, sizes.vHat);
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
        signature.readAttribute(attribute, ram.a, ShortResponse.SECRET);
        byte variable = (byte) (Masks.ATTRIBUTE + attribute);
        sealShort(variable, sizes.mTildeBits, sizes.mHat, record, attributeOffset(rank));
        rank++;
      }
    }

    short offset = attributeOffset(rank);
    plain.putW(SCRATCH);
    pool.write(record, offset, ram.message, SCRATCH, sizes.v);
    plain.putMask(Masks.V_TILDE, sizes.vTildeBits, SCRATCH, sizes.vHat);
    longResponse.seal(record, offset, SCRATCH);
  }

  private void sealShort(byte variable, short bits, short width, short record, short offset) {
    short start = ShortResponse.start(width);
    masks.read(variable, bits, (short) 0, ram.b, MASK_BUFFER);
    Util.arrayCopyNonAtomic(ram.b, (short) (MASK_BUFFER - width), ram.c, start, width);
    shortResponse.seal(width);
    pool.write(record, offset, ram.c, start, width);
  }

  /** Adds e^ to the reply. The short responses that follow depend on what it leaves in a. */
  void addForE(short record) {
    shortResponse.startResponding();
    placeEStar();
    addShort(record, (short) 0, sizes.eHat);
  }

  void addForAttribute(short record, short attribute, short rank) {
    signature.readAttribute(attribute, ram.a, ShortResponse.SECRET);
    addShort(record, attributeOffset(rank), sizes.mHat);
  }

  /** Adds w^, whose mask comes after that many short ones. */
  void addForW(short record, short rank) {
    longResponse.respond(record, attributeOffset(rank), reply.extend(sizes.vHat));
  }

  private void addShort(short record, short offset, short width) {
    short start = (short) (ShortResponse.LAST + 1 - width);
    pool.read(record, offset, ram.c, start, width);
    shortResponse.respond(start);
    reply.add(ram.c, start, width);
  }

  private void placeEStar() {
    short offset = ShortResponse.SECRET + E_STAR_PADDING;
    signature.read(signature.eStarOffset(), ram.a, offset, IdemixSizes.E_STAR);
  }
}
