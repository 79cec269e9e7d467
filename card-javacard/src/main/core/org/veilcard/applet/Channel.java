package org.veilcard.applet;

import javacard.framework.ISOException;
import javacard.framework.Util;
import javacard.security.AESKey;
import javacard.security.KeyBuilder;
import javacard.security.Signature;
import javacardx.crypto.Cipher;

/**
 * ISO 7816-4 secure messaging with AES, in place in the message buffer.
 *
 * <p>Setting an IV costs as much as four encryptions. So the ciphers keep a zero IV, and the
 * counter block goes in front of the data: its ciphertext, AES(K, SSC), is the IV of what follows.
 *
 * <p>A gate's <em>quick channel</em> runs under stored keys, which no tap has to set up. Its
 * counter block starts with the card's nonce and then with the latest MAC, where other channels
 * have zeros. That ties each message to all before it, and so to the nonces of both sides.
 */
final class Channel extends Component {
  private static final short BLOCK = 16;

  /** The bytes of the card's nonce for a quick channel. */
  static final short GREETING_LENGTH = BLOCK - 2;

  static final short MAC_LENGTH = 8;
  private static final short MAC_OBJECT_LENGTH = 2 + MAC_LENGTH;
  private static final short LAST_COUNT = 30000;

  private static final byte TAG_PLAIN = (byte) 0x81;
  private static final byte TAG_CRYPTOGRAM = (byte) 0x87;
  private static final byte PADDED = 0x01;
  private static final byte PADDING_START = (byte) 0x80;
  private static final short MAC_HEADER = (short) 0x8E08;
  private static final short STATUS_HEADER = (short) 0x9902;
  private static final byte ONE_LENGTH_BYTE = (byte) 0x81;
  private static final byte TWO_LENGTH_BYTES = (byte) 0x82;

  // Scratch in front of the command: the MAC received, then the two blocks that the MAC starts
  // with.
  private static final short RECEIVED_MAC = Ram.COMMAND - 3 * BLOCK;
  private static final short MAC_INPUT = Ram.COMMAND - 2 * BLOCK;

  private static final short ROLES =
      Session.GATE | Session.DESK | Session.HOLDER | Session.CALLER | Session.PERSONALISER;

  private static final short COUNTER = 0;

  /** Which engines the channel uses: 0 those with session keys, or else 1 + a gate key's number. */
  private static final short ENGINES = 1;

  private final AESKey encryptionKey = sessionKey();
  private final AESKey macKey = sessionKey();
  private final Cipher encryptor = Cipher.getInstance(Cipher.ALG_AES_BLOCK_128_CBC_NOPAD, false);
  private final Cipher decryptor = Cipher.getInstance(Cipher.ALG_AES_BLOCK_128_CBC_NOPAD, false);
  private final Signature mac = Signature.getInstance(Signature.ALG_AES_CMAC_128, false);
  private final byte[] computedMac = Ram.bytes(BLOCK);
  private final short[] state = Ram.shorts((short) 2);
  private final Signature[] macs;
  private final Cipher[] encryptors;

  Channel(Parts parts) {
    super(parts);
    macs = new Signature[] {mac, parts.gateKey0.mac, parts.gateKey1.mac};
    encryptors = new Cipher[] {encryptor, parts.gateKey0.encryptor, parts.gateKey1.encryptor};
  }

  private static AESKey sessionKey() {
    return (AESKey)
        KeyBuilder.buildKey(
            KeyBuilder.TYPE_AES_TRANSIENT_DESELECT, KeyBuilder.LENGTH_AES_128, false);
  }

  /** The channel's CMAC under a key of the caller's, until the channel opens. */
  Signature macUnder(byte[] key) {
    macKey.setKey(key, (short) 0);
    mac.init(macKey, Signature.MODE_SIGN);
    return mac;
  }

  /**
   * Starts the channel under K_1 ‖ K_2. The role is of no use to a terminal without them: any
   * command but one with a good MAC closes the channel before it is looked at.
   */
  void open(short role, byte[] keys) {
    encryptionKey.setKey(keys, (short) 0);
    encryptor.init(encryptionKey, Cipher.MODE_ENCRYPT);
    if (role != Session.GATE) {
      decryptor.init(encryptionKey, Cipher.MODE_DECRYPT);
    }
    macKey.setKey(keys, BLOCK);
    mac.init(macKey, Signature.MODE_SIGN);
    state[COUNTER] = 0;
    state[ENGINES] = 0;
    session.takeRole(role);
  }

  /** Starts a quick channel, and writes the card's nonce. P1 of its first command names the key. */
  void greet(byte[] target, short offset) {
    drawRandom(computedMac, (short) 0, GREETING_LENGTH);
    Util.arrayCopyNonAtomic(computedMac, (short) 0, target, offset, GREETING_LENGTH);
    state[COUNTER] = 0;
    state[ENGINES] = 1;
    session.takeRole(Session.GATE);
  }

  void close() {
    if (session.hasAny(ROLES)) {
      session.restart();
    }
  }

  /** Authenticates the command, leaves its data at {@link Ram#COMMAND} and returns their length. */
  short unwrap(Link link) {
    byte[] message = this.message;
    short length = link.length();
    short parameters = link.parameters();
    short end = (short) (Ram.COMMAND + length - MAC_OBJECT_LENGTH);
    if (!session.hasAny(ROLES)
        || state[COUNTER] >= LAST_COUNT
        || length < (short) (2 + MAC_OBJECT_LENGTH)
        || Util.getShort(message, end) != MAC_HEADER) {
      refuse();
    }
    Util.arrayCopyNonAtomic(message, (short) (end + 2), message, RECEIVED_MAC, MAC_LENGTH);

    if (++state[COUNTER] == 1 && state[ENGINES] != 0) {
      short key = link.takeKeyBit();
      state[ENGINES] += key;
      (key == 0 ? parts.gateKey0 : parts.gateKey1).get();
    }

    // SSC ‖ pad(header) ‖ pad(object).
    short offset = putCounter(MAC_INPUT);
    Util.arrayFillNonAtomic(message, offset, BLOCK, (byte) 0);
    message[Util.setShort(message, Util.setShort(message, offset, link.header()), parameters)] =
        PADDING_START;
    authenticate(MAC_INPUT, end);
    // How long this takes tells nothing of use, as the channel dies with the first wrong MAC.
    if (Util.arrayCompare(computedMac, (short) 0, message, RECEIVED_MAC, MAC_LENGTH) != 0) {
      refuse();
    }

    boolean plain = session.hasAny(Session.GATE);
    if (message[Ram.COMMAND] != (plain ? TAG_PLAIN : TAG_CRYPTOGRAM)) {
      refuse();
    }
    short start = valueOffset(end);
    if (!plain) {
      end = decrypt(start, end);
      start++;
    }
    length = (short) (end - start);
    Util.arrayCopyNonAtomic(message, start, message, Ram.COMMAND, length);
    return length;
  }

  /**
   * Whether the command's data are the half of the last reply's MAC that was not sent. Only those
   * who have the channel's keys know it.
   */
  boolean isReceipt() {
    return Util.arrayCompare(computedMac, MAC_LENGTH, message, Ram.COMMAND, MAC_LENGTH) == 0;
  }

  /** Where the value of the command's first object starts; its length must be minimal and exact. */
  private short valueOffset(short end) {
    byte[] message = this.message;
    short start = Ram.COMMAND + 2;
    short length = message[Ram.COMMAND + 1];
    if (length == ONE_LENGTH_BYTE && message[start] < 0) {
      length = (short) (message[start] & 0xFF);
      start++;
    } else if (length == TWO_LENGTH_BYTES && message[start] > 0) {
      length = Util.getShort(message, start);
      start = (short) (start + 2);
    }
    if (length < 0 || length != (short) (end - start)) {
      refuse();
    }
    return start;
  }

  /** Decrypts the cryptogram after its first byte, and returns where the data end. */
  private short decrypt(short start, short end) {
    byte[] message = this.message;
    short length = (short) (end - start - 1);
    if (length < BLOCK || (length & (BLOCK - 1)) != 0 || message[start] != PADDED) {
      refuse();
    }
    if (state[COUNTER] == 1 && session.hasAny(Session.HOLDER)) {
      parts.traces.visit(Traces.HOLDER_VISITS); // This first MAC has shown that the code was right.
    }
    short iv = (short) (start + 1 - BLOCK);
    putCounter(iv);
    encryptor.doFinal(message, iv, BLOCK, message, iv);
    decryptor.doFinal(message, iv, (short) (BLOCK + length), message, iv);

    short lastBlock = (short) (end - BLOCK);
    do {
      end--;
    } while (end > lastBlock && message[end] == 0);
    if (message[end] != PADDING_START) {
      refuse();
    }
    return end;
  }

  /** Turns the reply that ends here into a protected segment, and queues that. */
  void wrap(short end, short status, Link link) {
    byte[] message = this.message;
    short start = Reply.START;
    state[COUNTER]++;
    if (end > start) {
      short iv = Reply.START - BLOCK;
      short length = pad(message, iv, end);
      putCounter(iv);
      encryptors[state[ENGINES]].doFinal(message, iv, length, message, iv);
      end = (short) (iv + length);

      message[--start] = PADDED;
      length = (short) (end - start);
      message[--start] = (byte) length;
      if (length > 0xFF) {
        message[--start] = (byte) (length >> 8);
        message[--start] = TWO_LENGTH_BYTES;
      } else if (length > 0x7F) {
        message[--start] = ONE_LENGTH_BYTE;
      }
      message[--start] = TAG_CRYPTOGRAM;
    }
    end = Util.setShort(message, Util.setShort(message, end, STATUS_HEADER), status);

    short macInput = (short) (start - BLOCK);
    putCounter(macInput);
    authenticate(macInput, end);
    end = Util.setShort(message, end, MAC_HEADER);
    link.queue(start, Util.arrayCopyNonAtomic(computedMac, (short) 0, message, end, MAC_LENGTH));
  }

  /** The length of a protected segment with data of this length, which is not 0. */
  static short wrappedLength(short length) {
    short value = (short) ((length | (BLOCK - 1)) + 2);
    short header = value > 0xFF ? (short) 4 : value > 0x7F ? (short) 3 : 2;
    return (short) (header + value + 4 + MAC_OBJECT_LENGTH);
  }

  /** Writes the counter block, SSC, and returns where it ends. */
  private short putCounter(short offset) {
    offset =
        state[ENGINES] == 0
            ? Util.arrayFillNonAtomic(message, offset, GREETING_LENGTH, (byte) 0)
            : Util.arrayCopyNonAtomic(computedMac, (short) 0, message, offset, GREETING_LENGTH);
    return Util.setShort(message, offset, state[COUNTER]);
  }

  /** Pads the bytes from start to end, and computes their MAC. */
  private void authenticate(short start, short end) {
    macs[state[ENGINES]].sign(message, start, pad(message, start, end), computedMac, (short) 0);
  }

  /** Pads the bytes from start to end, and returns their new length. */
  private static short pad(byte[] message, short start, short end) {
    short length = (short) (((short) (end - start) | (BLOCK - 1)) + 1);
    Util.arrayFillNonAtomic(message, end, (short) (start + length - end), (byte) 0);
    message[end] = PADDING_START;
    return length;
  }

  private static void refuse() {
    ISOException.throwIt(Status.BAD_PROTECTION);
  }
}
