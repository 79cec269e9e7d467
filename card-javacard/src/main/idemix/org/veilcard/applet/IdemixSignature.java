package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The selected credential's signature and secrets. Idemix's part of a credential record is e* ‖ v ‖
 * A. Once published it holds A / 24, so that one {@link TripleProduct} gives A' exactly.
 */
final class IdemixSignature extends Component {
  /** Where s lies in the record's first page, which no Idemix definition fills this far. */
  static final short SECRET = 168;

  private final IdemixSizes sizes;

  IdemixSignature(Parts parts, IdemixSizes sizes) {
    super(parts);
    this.sizes = sizes;
  }

  short length() {
    return (short) (IdemixSizes.E_STAR + sizes.v + sizes.n);
  }

  short eStarOffset() {
    return Credential.schemePartOffset(credential.count());
  }

  /** Where the bytes of v above the length of n start. */
  short vHighOffset() {
    return (short) (eStarOffset() + IdemixSizes.E_STAR);
  }

  short vHighLength() {
    return (short) (sizes.v - sizes.n);
  }

  short vLowOffset() {
    return (short) (vHighOffset() + vHighLength());
  }

  short aOffset() {
    return (short) (vHighOffset() + sizes.v);
  }

  void read(short offset, byte[] target, short targetOffset, short length) {
    pool.read(credential.record(), offset, target, targetOffset, length);
  }

  void write(short offset, byte[] source, short sourceOffset, short length) {
    pool.write(credential.record(), offset, source, sourceOffset, length);
  }

  /** Copies the 32 bytes of m_i, where m_0 is the secret key. */
  void readAttribute(short attribute, byte[] target, short offset) {
    if (attribute == 0) {
      Util.arrayCopyNonAtomic(
          credential.definition(), SECRET, target, offset, Persistent.SECRET_LENGTH);
    } else {
      pool.read(
          credential.record(),
          Credential.numberOffset(attribute),
          target,
          offset,
          Credential.NUMBER_LENGTH);
    }
  }
}
