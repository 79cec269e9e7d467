package org.veilcard.simulator.internal.javacard;

import java.util.Arrays;

/** The bounds check that every API call makes before it touches an array. */
final class Ranges {
  private Ranges() {}

  static void check(byte[] array, int offset, int length) {
    if (offset < 0 || length < 0 || offset + length > array.length) {
      throw new ArrayIndexOutOfBoundsException(
          length + " bytes at " + offset + " in an array of " + array.length);
    }
  }

  static byte[] copy(byte[] array, int offset, int length) {
    check(array, offset, length);
    return Arrays.copyOfRange(array, offset, offset + length);
  }
}
