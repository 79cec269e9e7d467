package org.veilcard.applet;

import javacard.framework.Util;

/**
 * Unsigned big-endian numbers in byte arrays. Unless a method says otherwise, the steps it takes
 * depend on lengths alone. A carry is a small signed number.
 */
final class Bytes {
  private Bytes() {}

  /** For public numbers. */
  static short min(short x, short y) {
    return x < y ? x : y;
  }

  /** All ones if x = y, and otherwise zero. */
  static short equalMask(short x, short y) {
    short difference = (short) (x ^ y);
    return (short) ~((short) (difference | (short) -difference) >> 15);
  }

  static void clear(byte[] x) {
    Util.arrayFillNonAtomic(x, (short) 0, (short) x.length, (byte) 0);
  }

  static void clear(byte[] x, short offset, short length) {
    Util.arrayFillNonAtomic(x, offset, length, (byte) 0);
  }

  /** Zero if the first bytes of x and y are equal. */
  static short differences(byte[] x, byte[] y, short length) {
    short differences = 0;
    for (short i = 0; i < length; i++) {
      differences |= (short) (x[i] ^ y[i]);
    }
    return differences;
  }

  /** For public numbers: how many zero bytes x starts with. */
  static short leadingZeros(byte[] x, short offset, short length) {
    short zeros = 0;
    while (zeros < length && x[(short) (offset + zeros)] == 0) {
      zeros++;
    }
    return zeros;
  }

  /** For public numbers: whether x is 0 or 1. */
  static boolean isAtMostOne(byte[] x, short offset, short length) {
    short last = (short) (length - 1);
    return leadingZeros(x, offset, last) == last && (x[(short) (offset + last)] & 0xFE) == 0;
  }

  /** For public numbers: whether x < y. Util.arrayCompare orders bytes as signed on some chips. */
  static boolean isLess(byte[] x, short xOffset, byte[] y, short yOffset, short length) {
    for (; length > 0; length--) {
      short difference = (short) ((x[xOffset++] & 0xFF) - (y[yOffset++] & 0xFF));
      if (difference != 0) {
        return difference < 0;
      }
    }
    return false;
  }

  /** x += y + carry. Returns the carry out. */
  static short add(byte[] x, short xOffset, byte[] y, short yOffset, short length, short carry) {
    short sum = (short) (carry << 8);
    yOffset += length;
    for (short i = (short) (xOffset + length - 1); i >= xOffset; i--) {
      yOffset--;
      sum = (short) ((sum >> 8) + (x[i] & 0xFF) + (y[yOffset] & 0xFF));
      x[i] = (byte) sum;
    }
    return (short) (sum >> 8);
  }

  /** Flips every bit. */
  static void complement(byte[] x, short offset, short length) {
    for (short end = (short) (offset + length); offset < end; offset++) {
      x[offset] ^= -1;
    }
  }

  /** x = xFactor·x + yFactor·y + carry, for factors within ±32. Returns the carry out. */
  static short combine(
      short xFactor,
      byte[] x,
      short xOffset,
      short yFactor,
      byte[] y,
      short yOffset,
      short length,
      short carry) {
    short sum = (short) (carry << 8);
    yOffset += length;
    for (short i = (short) (xOffset + length - 1); i >= xOffset; i--) {
      yOffset--;
      sum = (short) ((sum >> 8) + xFactor * (x[i] & 0xFF) + yFactor * (y[yOffset] & 0xFF));
      x[i] = (byte) sum;
    }
    return (short) (sum >> 8);
  }

  /** For public numbers: x mod a divisor below 128. */
  static short remainder(byte[] x, short offset, short length, short divisor) {
    short remainder = 0;
    for (short end = (short) (offset + length); offset < end; offset++) {
      remainder = (short) ((short) ((remainder << 8) | (x[offset] & 0xFF)) % divisor);
    }
    return remainder;
  }

  /** For public numbers: x = (top·256^length + x) / divisor, for top < divisor < 128. */
  static void divide(short top, byte[] x, short length, short divisor) {
    for (short i = 0; i < length; i++) {
      top = (short) ((top << 8) | (x[i] & 0xFF));
      x[i] = (byte) (top / divisor);
      top %= divisor;
    }
  }
}
