package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.MessageDigest;

/**
 * The draft's hash before it is reduced modulo r: 48 bytes of expand_message_xmd (RFC 9380) with
 * SHA-256. The caller first gives the hash engine {@link #PREFIX_LENGTH} zeros and the message.
 */
final class BbsHash {
  /** The zero bytes that come before the message. */
  static final short PREFIX_LENGTH = 64;

  // Each tag is the suite's name, a purpose, and the length of the two.

  static final byte[] FOR_CHALLENGE = {'H', '2', 'S', '_', 48};

  static final byte[] FOR_VALUE = {
    'M', 'A', 'P', '_', 'M', 'S', 'G', '_', 'T', 'O', '_', 'S', 'C', 'A', 'L', 'A', 'R', '_', 'A',
    'S', '_', 'H', 'A', 'S', 'H', '_', 70
  };

  /** Starts with what follows a message: the length of the output, and a zero. */
  private static final byte[] SUITE = {
    0, 48, 0, 'B', 'B', 'S', '_', 'B', 'L', 'S', '1', '2', '3', '8', '1', 'G', '1', '_', 'X', 'M',
    'D', ':', 'S', 'H', 'A', '-', '2', '5', '6', '_', 'S', 'S', 'W', 'U', '_', 'R', 'O', '_', 'H',
    '2', 'G', '_', 'H', 'M', '2', 'S', '_'
  };

  // In the scratch buffer: a digest, a counter, and the tag. The zero of SUITE falls on the
  // counter.
  private static final short COUNTER = Ram.HASH_LENGTH;
  private static final short SUFFIX = COUNTER - 2;

  private BbsHash() {}

  /**
   * b_0 = H(.. ‖ message ‖ 48 ‖ 0 ‖ tag), b_1 = H(b_0 ‖ 1 ‖ tag), b_2 = H(b_0 xor b_1 ‖ 2 ‖ tag).
   */
  static void finish(MessageDigest sha256, byte[] purpose, byte[] scratch, byte[] result) {
    short end = Util.arrayCopyNonAtomic(SUITE, (short) 0, scratch, SUFFIX, (short) SUITE.length);
    end = Util.arrayCopyNonAtomic(purpose, (short) 0, scratch, end, (short) purpose.length);
    sha256.doFinal(scratch, SUFFIX, (short) (end - SUFFIX), scratch, (short) 0);
    scratch[COUNTER] = 1;
    sha256.doFinal(scratch, (short) 0, end, result, (short) 0);
    for (short i = Ram.HASH_LENGTH - 1; i >= 0; i--) {
      scratch[i] ^= result[i];
    }
    scratch[COUNTER] = 2;
    sha256.doFinal(scratch, (short) 0, end, result, Ram.HASH_LENGTH);
  }
}
