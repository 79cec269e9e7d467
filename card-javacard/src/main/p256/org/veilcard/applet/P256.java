package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.ECKey;

/** NIST P-256: y^2 = x^3 + ax + b modulo p, with the generator G of order q. */
final class P256 {
  static final byte[] P = {
    (byte) 0xFF, (byte) 0xFF, (byte) 0xFF, (byte) 0xFF,
    (byte) 0x00, (byte) 0x00, (byte) 0x00, (byte) 0x01,
    (byte) 0x00, (byte) 0x00, (byte) 0x00, (byte) 0x00,
    (byte) 0x00, (byte) 0x00, (byte) 0x00, (byte) 0x00,
    (byte) 0x00, (byte) 0x00, (byte) 0x00, (byte) 0x00,
    (byte) 0xFF, (byte) 0xFF, (byte) 0xFF, (byte) 0xFF,
    (byte) 0xFF, (byte) 0xFF, (byte) 0xFF, (byte) 0xFF,
    (byte) 0xFF, (byte) 0xFF, (byte) 0xFF, (byte) 0xFF,
  };

  static final byte[] B = {
    (byte) 0x5A, (byte) 0xC6, (byte) 0x35, (byte) 0xD8,
    (byte) 0xAA, (byte) 0x3A, (byte) 0x93, (byte) 0xE7,
    (byte) 0xB3, (byte) 0xEB, (byte) 0xBD, (byte) 0x55,
    (byte) 0x76, (byte) 0x98, (byte) 0x86, (byte) 0xBC,
    (byte) 0x65, (byte) 0x1D, (byte) 0x06, (byte) 0xB0,
    (byte) 0xCC, (byte) 0x53, (byte) 0xB0, (byte) 0xF6,
    (byte) 0x3B, (byte) 0xCE, (byte) 0x3C, (byte) 0x3E,
    (byte) 0x27, (byte) 0xD2, (byte) 0x60, (byte) 0x4B,
  };

  static final byte[] G = {
    (byte) 0x6B, (byte) 0x17, (byte) 0xD1, (byte) 0xF2,
    (byte) 0xE1, (byte) 0x2C, (byte) 0x42, (byte) 0x47,
    (byte) 0xF8, (byte) 0xBC, (byte) 0xE6, (byte) 0xE5,
    (byte) 0x63, (byte) 0xA4, (byte) 0x40, (byte) 0xF2,
    (byte) 0x77, (byte) 0x03, (byte) 0x7D, (byte) 0x81,
    (byte) 0x2D, (byte) 0xEB, (byte) 0x33, (byte) 0xA0,
    (byte) 0xF4, (byte) 0xA1, (byte) 0x39, (byte) 0x45,
    (byte) 0xD8, (byte) 0x98, (byte) 0xC2, (byte) 0x96,
    (byte) 0x4F, (byte) 0xE3, (byte) 0x42, (byte) 0xE2,
    (byte) 0xFE, (byte) 0x1A, (byte) 0x7F, (byte) 0x9B,
    (byte) 0x8E, (byte) 0xE7, (byte) 0xEB, (byte) 0x4A,
    (byte) 0x7C, (byte) 0x0F, (byte) 0x9E, (byte) 0x16,
    (byte) 0x2B, (byte) 0xCE, (byte) 0x33, (byte) 0x57,
    (byte) 0x6B, (byte) 0x31, (byte) 0x5E, (byte) 0xCE,
    (byte) 0xCB, (byte) 0xB6, (byte) 0x40, (byte) 0x68,
    (byte) 0x37, (byte) 0xBF, (byte) 0x51, (byte) 0xF5,
  };

  static final byte[] Q = {
    (byte) 0xFF, (byte) 0xFF, (byte) 0xFF, (byte) 0xFF,
    (byte) 0x00, (byte) 0x00, (byte) 0x00, (byte) 0x00,
    (byte) 0xFF, (byte) 0xFF, (byte) 0xFF, (byte) 0xFF,
    (byte) 0xFF, (byte) 0xFF, (byte) 0xFF, (byte) 0xFF,
    (byte) 0xBC, (byte) 0xE6, (byte) 0xFA, (byte) 0xAD,
    (byte) 0xA7, (byte) 0x17, (byte) 0x9E, (byte) 0x84,
    (byte) 0xF3, (byte) 0xB9, (byte) 0xCA, (byte) 0xC2,
    (byte) 0xFC, (byte) 0x63, (byte) 0x25, (byte) 0x51,
  };

  private static final byte UNCOMPRESSED = 0x04;
  private static final short LENGTH = 32;

  private P256() {}

  /** Writes G into a buffer as a chip takes a point, 04 ‖ x ‖ y, and returns that buffer. */
  static byte[] generator(byte[] buffer) {
    buffer[0] = UNCOMPRESSED;
    Util.arrayCopyNonAtomic(G, (short) 0, buffer, (short) 1, (short) (2 * LENGTH));
    return buffer;
  }

  /** Gives a key this curve. Overwrites the first 65 bytes of the scratch. */
  static void configure(ECKey key, byte[] scratch) {
    key.setFieldFP(P, (short) 0, LENGTH);
    // a = p - 3, and p ends in FF.
    Util.arrayCopyNonAtomic(P, (short) 0, scratch, (short) 0, LENGTH);
    scratch[LENGTH - 1] = (byte) 0xFC;
    key.setA(scratch, (short) 0, LENGTH);
    key.setB(B, (short) 0, LENGTH);
    key.setG(generator(scratch), (short) 0, (short) (1 + 2 * LENGTH));
    key.setR(Q, (short) 0, LENGTH);
    key.setK((short) 1);
  }
}
