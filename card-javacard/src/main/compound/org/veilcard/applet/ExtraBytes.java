package org.veilcard.applet;

/** What only compound proofs need beyond {@link Bytes}, under the same rules. */
final class ExtraBytes {
  private ExtraBytes() {}

  /** x = factor·x + carry, for a factor within ±64. Returns the carry out. */
  static short scale(short factor, byte[] x, short offset, short length, short carry) {
    short sum = (short) (carry << 8);
    for (short i = (short) (offset + length - 1); i >= offset; i--) {
      sum = (short) ((sum >> 8) + factor * (x[i] & 0xFF));
      x[i] = (byte) sum;
    }
    return (short) (sum >> 8);
  }

  /** All ones if x is zero, and otherwise zero. */
  static short zeroMask(byte[] x, short offset, short length) {
    short bits = 0;
    for (short end = (short) (offset + length); offset < end; offset++) {
      bits |= x[offset];
    }
    return Bytes.equalMask(bits, (short) 0);
  }
}
