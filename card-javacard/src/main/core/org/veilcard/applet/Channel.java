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
 */
final class Channel extends RamClient {
  private static final short BLOCK = 16;
  private static final short MAC_LENGTH = 8;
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

  private final Session session;
  private final Traces traces;
  private final AESKey encryptionKey = sessionKey();
  private final AESKey macKey = sessionKey();
  private final Cipher encryptor = Cipher.getInstance(Cipher.ALG_AES_BLOCK_128_CBC_NOPAD, false);
  private final Cipher decryptor = Cipher.getInstance(Cipher.ALG_AES_BLOCK_128_CBC_NOPAD, false);
  private final Signature mac = Signature.getInstance(Signature.ALG_AES_CMAC_128, false);
  private final byte[] computedMac = Ram.bytes(BLOCK);
  private final short[] counter = Ram.shorts((short) 1);

  Channel(Ram ram, Session session, Traces traces) {
    super(ram);
    this.session = session;
    this.traces = traces;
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
    counter[0] = 0;
    session.takeRole(role);
  }

  void close() {
    if (session.hasAny(ROLES)) {
      session.restart();
    }
  }

  /** Authenticates the command, leaves its data at {@link Ram#COMMAND} and returns their length. */
  short unwrap(short header, short parameters, short length) {
    byte[] message = this.message;
    short end = (short) (Ram.COMMAND + length - MAC_OBJECT_LENGTH);
    if (!session.hasAny(ROLES)
        || counter[0] >= LAST_COUNT
        || length < (short) (2 + MAC_OBJECT_LENGTH)
        || Util.getShort(message, end) != MAC_HEADER) {
      refuse();
    }
    Util.arrayCopyNonAtomic(message, (short) (end + 2), message, RECEIVED_MAC, MAC_LENGTH);

    // SSC ‖ pad(header) ‖ pad(object).
    short count = ++counter[0];
    Util.arrayFillNonAtomic(message, MAC_INPUT, (short) (2 * BLOCK), (byte) 0);
    short offset = Util.setShort(message, (short) (MAC_INPUT + BLOCK - 2), count);
    message[Util.setShort(message, Util.setShort(message, offset, header), parameters)] =
        PADDING_START;
    mac.sign(message, MAC_INPUT, pad(message, MAC_INPUT, end), computedMac, (short) 0);
    // How long this takes tells nothing of use, as the keys die with the first wrong MAC.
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
    if (counter[0] == 1 && session.hasAny(Session.HOLDER)) {
      traces.visit(Traces.HOLDER_VISITS); // This first MAC has shown that the code was right.
    }
    short iv = (short) (start + 1 - BLOCK);
    putCounter(message, iv, counter[0]);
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
    short count = ++counter[0];
    if (end > start) {
      short iv = Reply.START - BLOCK;
      short length = pad(message, iv, end);
      putCounter(message, iv, count);
      encryptor.doFinal(message, iv, length, message, iv);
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
    putCounter(message, macInput, count);
    mac.sign(message, macInput, pad(message, macInput, end), computedMac, (short) 0);
    end = Util.setShort(message, end, MAC_HEADER);
    link.queue(start, Util.arrayCopyNonAtomic(computedMac, (short) 0, message, end, MAC_LENGTH));
  }

  /** The length of a protected segment with data of this length, which is not 0. */
  static short wrappedLength(short length) {
    short value = (short) ((length | (BLOCK - 1)) + 2);
    short header = value > 0xFF ? (short) 4 : value > 0x7F ? (short) 3 : 2;
    return (short) (header + value + 4 + MAC_OBJECT_LENGTH);
  }

  private static void putCounter(byte[] message, short offset, short count) {
    offset = Util.arrayFillNonAtomic(message, offset, (short) (BLOCK - 2), (byte) 0);
    Util.setShort(message, offset, count);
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
