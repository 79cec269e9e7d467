package org.veilcard.applet;

import javacard.framework.Util;

/**
 * EXCHANGE and PROVE: how a desk and a card make sure of each other. The fleet's keys open a
 * channel in which a desk may do nothing else. Both then derive new keys from a secret of this
 * card: the desk proves that it has them, and the card proves the same by replying under them.
 *
 * <p>A PIN is too short to be hashed into keys, since either side could search for it afterwards.
 * So it goes through SPEKE (Jablon, 1996), which gives each side one guess for each run. The same
 * exchange without a PIN encrypts the personalisation of a blank card.
 *
 * <p>{@link Ram#challenge} holds the keys that the channel was opened with, and after EXCHANGE
 * those that came of it.
 */
final class Introduction extends Component {
  /** P2 of EXCHANGE on a blank card, and of PROVE with the desk secret. Others name a PIN. */
  static final short NO_PIN = 0;

  /** In kept: the PIN of the last EXCHANGE. */
  private static final short EXCHANGED = 0;

  private static final short LENGTH = Ram.NUMBER_LENGTH;
  private static final short LOW_BYTES = LENGTH - Ram.HASH_LENGTH;
  private static final short PROOF_LENGTH = 8;

  /** The prime starts with this many bytes FF. */
  private static final short PREFIX = 8;

  /** The safe prime of RFC 3526's 2048-bit group. */
  private static final byte[] PRIME = {
    -1, -1, -1, -1, -1, -1, -1, -1, -55, 15, -38, -94, 33, 104, -62, 52, -60, -58, 98, -117, -128,
    -36, 28, -47, 41, 2, 78, 8, -118, 103, -52, 116, 2, 11, -66, -90, 59, 19, -101, 34, 81, 74, 8,
    121, -114, 52, 4, -35, -17, -107, 25, -77, -51, 58, 67, 27, 48, 43, 10, 109, -14, 95, 20, 55,
    79, -31, 53, 109, 109, 81, -62, 69, -28, -123, -75, 118, 98, 94, 126, -58, -12, 76, 66, -23,
    -90, 55, -19, 107, 11, -1, 92, -74, -12, 6, -73, -19, -18, 56, 107, -5, 90, -119, -97, -91, -82,
    -97, 36, 17, 124, 75, 31, -26, 73, 40, 102, 81, -20, -28, 91, 61, -62, 0, 124, -72, -95, 99,
    -65, 5, -104, -38, 72, 54, 28, 85, -45, -102, 105, 22, 63, -88, -3, 36, -49, 95, -125, 101, 93,
    35, -36, -93, -83, -106, 28, 98, -13, 86, 32, -123, 82, -69, -98, -43, 41, 7, 112, -106, -106,
    109, 103, 12, 53, 78, 74, -68, -104, 4, -15, 116, 108, 8, -54, 24, 33, 124, 50, -112, 94, 70,
    46, 54, -50, 59, -29, -98, 119, 44, 24, 14, -122, 3, -101, 39, -125, -94, -20, 7, -94, -113,
    -75, -59, 93, -16, 111, 76, 82, -55, -34, 43, -53, -10, -107, 88, 23, 24, 57, -107, 73, 124,
    -22, -107, 106, -27, 21, -46, 38, 24, -104, -6, 5, 16, 21, 114, -114, 90, -118, -84, -86, 104,
    -1, -1, -1, -1, -1, -1, -1, -1
  };

  private final Channel channel;
  private final Pins pins;

  Introduction(Parts parts, Channel channel, Pins pins) {
    super(parts);
    this.channel = channel;
    this.pins = pins;
  }

  /** Follows the opening of a desk's channel under these keys. */
  static void await(Ram ram, byte[] keys) {
    Util.arrayCopyNonAtomic(keys, (short) 0, ram.challenge, (short) 0, Ram.HASH_LENGTH);
    ram.kept[EXCHANGED] = NO_PIN;
  }

  /** h = SHA-256(P2 ‖ PIN), X = h^x, keys = SHA-256(Y^x). An even x hides whether h is a square. */
  void exchange(short which, short length) {
    Status.requireLength(length, LENGTH);
    // That rules out 0, 1, p - 1 and above, whose powers the terminal would know.
    Bytes.clear(a);
    Status.requireValid(!startsLike(a) && !startsLike(PRIME));

    Bytes.clear(b);
    b[0] = (byte) which;
    if (which != NO_PIN) {
      pins.copy(which, b, (short) 1);
    }
    sha256.doFinal(b, (short) 0, (short) (1 + Pins.LENGTH), a, LOW_BYTES);
    Bytes.clear(b);
    drawRandom(b, LOW_BYTES, Ram.HASH_LENGTH);
    b[LENGTH - 1] &= ~1;

    Modulus modulus = parts.modulus2048;
    modulus.select(PRIME);
    modulus.power(message, Ram.COMMAND, b, c);
    sha256.doFinal(c, (short) 0, LENGTH, challenge, (short) 0);
    modulus.power(a, (short) 0, b, a);
    reply.add(a, (short) 0, LENGTH);
    kept[EXCHANGED] = (byte) which;
    if (which == NO_PIN) {
      channel.open((short) (Session.BLANK | Session.PERSONALISER), challenge);
    }
  }

  /** The desk's proof is the start of SHA-256(keys). */
  void prove(short which, short length) {
    Status.requireLength(length, PROOF_LENGTH);
    Status.requireEqual(which, kept[EXCHANGED], Status.WRONG_STATE);
    parts.traces.guess();

    byte[] keys = challenge;
    byte[] secret = persistent.deskSecret;
    if (which == NO_PIN) {
      sha256.update(keys, (short) 0, Ram.HASH_LENGTH);
      keys = c;
      sha256.doFinal(secret, (short) 0, Persistent.AES_KEY_LENGTH, keys, (short) 0);
    }
    sha256.doFinal(keys, (short) 0, Ram.HASH_LENGTH, a, (short) 0);
    Util.arrayCopyNonAtomic(message, Ram.COMMAND, b, (short) 0, PROOF_LENGTH);
    short differences = Bytes.differences(a, b, PROOF_LENGTH);
    if (which == NO_PIN) {
      Status.require(
          differences == 0 && secret[Persistent.DESK_SECRET_SET] != 0, Status.BAD_SIGNATURE);
    } else {
      // The PIN object counts the tries. It is shown the right PIN only if the proof was right.
      pins.copy(which, message, Ram.COMMAND);
      message[Ram.COMMAND] ^= (byte) differences;
      pins.attempt(which);
    }
    parts.traces.visit(Traces.DESK_VISITS);
    channel.open((short) (Session.DESK | Session.DESK << which), keys);
  }

  private boolean startsLike(byte[] number) {
    return Util.arrayCompare(message, Ram.COMMAND, number, (short) 0, PREFIX) == 0;
  }
}
