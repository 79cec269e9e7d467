package org.veilcard.applet;

/** gabi's parameters for one modulus length, and the widths in bytes that follow from them. */
final class IdemixSizes {
  /** e* = e - 2^(l_e - 1), which is below 2^119. */
  static final short E_STAR = 15;

  /** In both sets, 2^(l_e - 1) is this top byte of e and 2^l_v this top byte of v. */
  static final byte TOP_BIT = 0x10;

  private static final short ATTRIBUTE_BITS = 256;
  private static final short HASH_BITS = 256;
  private static final short E_STAR_BITS = 120;

  /** Stands for the index of a credential's revocation handle where it has no witness. */
  static final short NO_HANDLE = -1;

  private static final short HANDLE_TILDE_BITS = 579;

  /** How many more bits a mask has than its secret. */
  final short slack;

  // Lengths of the random numbers, in bits.
  final short blindingBits;
  final short vPrimeTildeBits;
  final short eTildeBits;
  final short vTildeBits;
  final short mTildeBits;

  final short n;
  final short e;

  /** Also the width of w = v + 2^(l_v + 1) - e·r_A, which is always positive. */
  final short v;

  /** The width of v' and of r_A. */
  final short blinding;

  // A response may be one bit longer than its mask.
  final short vPrimeHat;
  final short eHat;
  final short vHat;
  final short mHat;

  IdemixSizes(short modulusLength) {
    boolean small = modulusLength == 128;
    short statisticalBits = small ? (short) 80 : 128;
    short eBits = small ? (short) 597 : 645;
    short vBits = small ? (short) 1700 : 2820;
    slack = (short) (statisticalBits + HASH_BITS);

    blindingBits = (short) (8 * modulusLength + statisticalBits);
    vPrimeTildeBits = (short) (blindingBits + slack);
    eTildeBits = (short) (E_STAR_BITS + slack);
    vTildeBits = (short) (vBits + slack);
    mTildeBits = (short) (ATTRIBUTE_BITS + slack);

    n = modulusLength;
    e = bytes(eBits);
    v = bytes((short) (vBits + 2));
    blinding = bytes(blindingBits);
    vPrimeHat = bytes((short) (vPrimeTildeBits + 1));
    eHat = bytes((short) (eTildeBits + 1));
    vHat = bytes((short) (vTildeBits + 1));
    mHat = bytes((short) (mTildeBits + 1));
  }

  /** The length of an attribute's mask, which gabi wants shorter for a handle. */
  short maskBits(short attribute, short handle) {
    return attribute == handle ? HANDLE_TILDE_BITS : mTildeBits;
  }

  static short bytes(short bits) {
    return (short) ((short) (bits + 7) >> 3);
  }
}
