package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.Signature;

/** OPEN CHANNEL. The reply is random, whatever keys the card holds. */
final class Handshake extends Component {
  // P2. Bit 0 picks the gate key for a gate or a desk.
  static final short AS_DESK = 2;
  static final short AS_HOLDER = 4;

  private static final short NONCE_LENGTH = 16;
  private static final short KEY_BITS = 256;

  // The input of the key derivation is built around the terminal's nonce:
  // i ‖ P2 ‖ 00 ‖ terminal nonce ‖ card nonce ‖ key bits.
  private static final short INPUT = Ram.COMMAND - 3;
  private static final short CARD_NONCE = Ram.COMMAND + NONCE_LENGTH;
  private static final short INPUT_LENGTH = 3 + 2 * NONCE_LENGTH + 2;

  private final Keys keys;
  private final Channel channel;

  Handshake(Parts parts, Keys keys, Channel channel) {
    super(parts);
    this.keys = keys;
    this.channel = channel;
  }

  void open(short p2, short length) {
    Status.requireLength(length, NONCE_LENGTH);
    byte[] message = this.message;
    drawRandom(message, CARD_NONCE, NONCE_LENGTH);
    Util.setShort(message, (short) (CARD_NONCE + NONCE_LENGTH), KEY_BITS);

    short role = Session.GATE;
    Signature base = ((p2 & 1) == 0 ? keys.gate0 : keys.gate1).get();
    if (p2 == AS_HOLDER) {
      parts.traces.guess();
      role = Session.HOLDER;
      base = channel.macUnder(persistent.holderCode);
    } else if (p2 >= AS_DESK) {
      role = Session.CALLER;
      base = encapsulate(base);
    }

    byte[] sessionKeys = c;
    message[INPUT] = 1;
    message[INPUT + 1] = (byte) p2;
    message[INPUT + 2] = 0;
    base.sign(message, INPUT, INPUT_LENGTH, sessionKeys, (short) 0);
    message[INPUT] = 2;
    base.sign(message, INPUT, INPUT_LENGTH, sessionKeys, Persistent.AES_KEY_LENGTH);
    channel.open(role, sessionKeys);

    reply.add(message, CARD_NONCE, NONCE_LENGTH);
    if (role == Session.CALLER) {
      Introduction.await(ram, sessionKeys);
      reply.add(a, (short) 0, Persistent.DESK_KEY_LENGTH);
    }
  }

  /** RSA-KEM: draws r, leaves r^65537 in a, and returns the CMAC under CMAC(gate key, r). */
  private Signature encapsulate(Signature salt) {
    short length = Persistent.DESK_KEY_LENGTH;
    // The modulus starts with 128 ones, so r lies below it but for a chance of 2^-128.
    drawRandom(a, (short) 0, length);
    salt.sign(a, (short) 0, length, c, (short) 0);

    Bytes.clear(b);
    b[(short) (length - 3)] = 1;
    b[(short) (length - 1)] = 1;
    parts.modulus2048.select(persistent.deskKey);
    parts.modulus2048.power(a, (short) 0, b, a);
    return channel.macUnder(c);
  }
}
