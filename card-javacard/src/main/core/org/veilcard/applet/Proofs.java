package org.veilcard.applet;

/** The description's {@code proofs} byte: what the card proves beyond a plain showing. */
final class Proofs {
  // Bits of the schemes that passed the self-test.
  private static final byte IDEMIX = 0x03;
  private static final byte UPROVE = 0x0C;

  // What comes with each family.
  private static final byte WITH_IDEMIX = 0;
  private static final byte WITH_UPROVE = 0x20;

  private Proofs() {}

  static byte of(byte schemes) {
    byte proofs = (schemes & UPROVE) != 0 ? WITH_UPROVE : 0;
    return (schemes & IDEMIX) != 0 ? (byte) (proofs | WITH_IDEMIX) : proofs;
  }
}
