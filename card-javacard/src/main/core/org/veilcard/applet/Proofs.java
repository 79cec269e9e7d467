package org.veilcard.applet;

/** The description's {@code proofs} byte: what the card proves beyond a plain showing. */
final class Proofs {
  static final byte COMPOUND = 0x01;
  static final byte PSEUDONYMS = 0x02;
  private static final byte INEQUALITIES = 0x04;
  private static final byte REVOCATION = 0x08;
  private static final byte INSPECTION = 0x10;
  static final byte DEVICE = 0x20;

  static final byte OF_COMPOUND = COMPOUND | PSEUDONYMS | INEQUALITIES | REVOCATION | INSPECTION;

  // Bits of the schemes that passed the self-test.
  private static final byte IDEMIX = 0x03;
  private static final byte UPROVE = 0x0C;
  private static final byte SUBGROUP = 0x08;

  private Proofs() {}

  /** What a chip that runs these schemes can prove, if its profile has the code. */
  static byte of(byte schemes) {
    byte proofs = (schemes & UPROVE) != 0 ? DEVICE : 0;
    if ((schemes & IDEMIX) != 0) {
      proofs |= COMPOUND | INEQUALITIES | REVOCATION | INSPECTION;
      if ((schemes & SUBGROUP) != 0) {
        proofs |= PSEUDONYMS;
      }
    }
    return proofs;
  }
}
