package org.veilcard.applet;

import javacard.framework.Util;

/**
 * An attribute equals another, or a constant K. Then m^_1 - m^_2, or m^ - c·K, is free of c, and
 * the card commits to it before c exists.
 */
final class Equality extends Statement {
  private static final short OTHER = Ram.COMMAND + RunningProof.ATTRIBUTE;

  /** Holds an attribute's mask, and is a whole number of AES blocks. */
  private static final short MASK_BUFFER = 96;

  Equality(RunningProof proof) {
    super(proof);
  }

  @Override
  void commit(short p2, short length) {
    Idemix idemix = proof.idemix();
    short width = idemix.sizes.mHat;
    short start = (short) (MASK_BUFFER - width);
    short otherLength = p2 == EQUAL ? RunningProof.ATTRIBUTE : Credential.NUMBER_LENGTH;
    Status.requireLength(length, (short) (RunningProof.ATTRIBUTE + otherLength));
    proof.moves.tag(p2, length);

    // The numbers go to a and b, and what is absorbed to c.
    short attribute = proof.askAbout(Ram.COMMAND);
    idemix.signature.readAttribute(attribute, a, (short) 0);
    proof.readMask(attribute, c, MASK_BUFFER);
    if (p2 == EQUAL) {
      attribute = proof.askAbout(OTHER);
      proof.readMask(attribute, b, MASK_BUFFER);
      Bytes.combine((short) 1, c, start, (short) -1, b, start, width, (short) 0);
      idemix.signature.readAttribute(attribute, b, (short) 0);
    } else {
      Util.arrayCopyNonAtomic(message, OTHER, b, (short) 0, Credential.NUMBER_LENGTH);
    }

    proof.recordQuestion(Ram.COMMAND);
    if (p2 == EQUAL) {
      proof.recordQuestion(OTHER);
    }
    short differences = Bytes.differences(a, b, Credential.NUMBER_LENGTH);
    Status.requireEqual(differences, (short) 0, Status.FALSE_STATEMENT);
    proof.absorb(c, start, width);
  }
}
