package org.veilcard.applet;

import javacard.framework.Util;

/** SHA-256 over the input encoding of U-Prove 1.1, in which four bytes give each length. */
final class TokenHash extends Component {
  static final short HEADER_LENGTH = 4;

  /** Where a header is put together, clear of the key's fingerprint in {@link Ram#kept}. */
  private static final short HEADER = Ram.KEPT_LENGTH - HEADER_LENGTH;

  /** A random number has more leading zeros than this once in 2^56. */
  private static final short LIKELY_ZEROS = 7;

  TokenHash(Parts parts) {
    super(parts);
  }

  /**
   * The zero bytes that a number of at least 8 bytes loses in a hash; zero itself keeps one. For a
   * random number the steps are always the same, since the issuer must not learn them for a token.
   */
  static short leadingZeros(byte[] number, short offset, short length) {
    short zeros = 0;
    short bits = 0;
    for (short i = 0; i < LIKELY_ZEROS; i++) {
      bits |= (short) (number[(short) (offset + i)] & 0xFF);
      zeros -= (short) ((short) (bits - 1) >> 15);
    }
    if (bits == 0) {
      zeros = Bytes.leadingZeros(number, offset, (short) (length - 1));
    }
    return zeros;
  }

  /** Adds a count or an index. */
  void addIndex(short index) {
    Util.setShort(kept, Util.setShort(kept, HEADER, (short) 0), index);
    sha256.update(kept, HEADER, HEADER_LENGTH);
  }

  void addOctets(byte[] octets, short offset, short length) {
    addIndex(length);
    sha256.update(octets, offset, length);
  }

  /** Adds the octets that follow a length byte. */
  void addField(byte[] buffer, short field) {
    addOctets(buffer, (short) (field + 1), (short) (buffer[field] & 0xFF));
  }

  void addNumber(byte[] number, short offset, short length) {
    short zeros = leadingZeros(number, offset, length);
    addOctets(number, (short) (offset + zeros), (short) (length - zeros));
  }

  void addByte(byte value) {
    kept[HEADER] = value;
    sha256.update(kept, HEADER, (short) 1);
  }

  void finish(byte[] digest, short offset) {
    sha256.doFinal(digest, offset, (short) 0, digest, offset);
  }
}
