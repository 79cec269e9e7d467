package org.veilcard.applet;

import javacard.framework.Util;

/**
 * gabi's challenge: SHA-256 of the DER form of SEQUENCE { count, x_1, ..., x_count }. It is put
 * together from the start of the message buffer, and hashed in one call. All its inputs are public.
 */
final class DerChallenge extends Component {
  /** Room for the sequence's header. */
  private static final short BODY = 4;

  private static final byte INTEGER = 0x02;
  private static final byte SEQUENCE = 0x30;
  private static final byte ONE_LENGTH_BYTE = (byte) 0x81;
  private static final byte TWO_LENGTH_BYTES = (byte) 0x82;

  DerChallenge(Parts parts) {
    super(parts);
  }

  /** Starts with the count and the context, from {@link Ram#kept}. Returns where the input ends. */
  short begin(byte count) {
    message[BODY] = INTEGER;
    message[BODY + 1] = 1;
    message[BODY + 2] = count;
    return add((short) (BODY + 3), kept, (short) 0, Ram.HASH_LENGTH);
  }

  /** Appends an unsigned number, and returns where the input ends. */
  short add(short end, byte[] number, short offset, short length) {
    byte[] message = this.message;
    while (length > 1 && number[offset] == 0) {
      offset++;
      length--;
    }
    short sign = (short) ((number[offset] >> 7) & 1);
    message[end++] = INTEGER;
    end = putLength(message, end, (short) (length + sign));
    message[end] = 0;
    return Util.arrayCopyNonAtomic(number, offset, message, (short) (end + sign), length);
  }

  /** Writes the hash to the start of the target. */
  void finish(short end, byte[] target) {
    short length = (short) (end - BODY);
    short start = length > 0xFF ? (short) 0 : length > 0x7F ? (short) 1 : 2;
    message[start] = SEQUENCE;
    putLength(message, (short) (start + 1), length);
    sha256.doFinal(message, start, (short) (end - start), target, (short) 0);
  }

  /** {@link Ram#challenge} = H(context, x, y, nonce), with context ‖ nonce in {@link Ram#kept}. */
  void ofCommitments(byte[] x, byte[] y, short length) {
    short end = add(begin((byte) 4), x, (short) 0, length);
    end = add(end, y, (short) 0, length);
    finish(add(end, kept, Ram.HASH_LENGTH, LastEntry.NONCE_LENGTH), challenge);
  }

  private static short putLength(byte[] message, short offset, short length) {
    if (length > 0xFF) {
      message[offset++] = TWO_LENGTH_BYTES;
      message[offset++] = (byte) (length >> 8);
    } else if (length > 0x7F) {
      message[offset++] = ONE_LENGTH_BYTE;
    }
    message[offset++] = (byte) length;
    return offset;
  }
}
