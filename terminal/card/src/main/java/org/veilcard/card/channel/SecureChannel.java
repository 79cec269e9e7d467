package org.veilcard.card.channel;

import java.security.MessageDigest;
import java.util.Arrays;
import javax.crypto.Cipher;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.paddings.ISO7816d4Padding;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.card.wire.WireReply;
import org.veilcard.credentials.spi.Octets;

/** ISO 7816-4 secure messaging with AES, as ICAO Doc 9303 part 11 profiles it. Does no I/O. */
public final class SecureChannel {
  /** The class bits of a protected command. */
  public static final int PROTECTED = 0x0C;

  /** The bytes of the card's nonce for a quick channel, which start its first counter block. */
  static final int CHAINED_BYTES = Aes.BLOCK - 2;

  private static final byte[] QUICK_CIPHER_LABEL = {3};
  private static final int TAG_PLAIN = 0x81;
  private static final int TAG_CRYPTOGRAM = 0x87;
  private static final int TAG_MAC = 0x8E;
  private static final int TAG_STATUS = 0x99;
  private static final int PADDED = 0x01;
  private static final int ONE_LENGTH_BYTE = 0x81;
  private static final int TWO_LENGTH_BYTES = 0x82;
  private static final int MAC_BYTES = 8;
  private static final int SESSION_KEY_BITS = 256;

  private final byte[] cipherKey;
  private final byte[] macKey;
  private final boolean encryptsCommands;
  private long counter;

  /**
   * What the counter block starts with: zeros, or in a quick channel the latest MAC. Its keys are
   * the same for every tap, so it is this that ties each message to all before it.
   */
  private byte[] chained = new byte[CHAINED_BYTES];

  private byte[] unsentMac = new byte[0];
  private boolean quick;

  /** P1 of the first command, which names a quick channel's key. */
  private int keySlot;

  /** Derives the session keys, by NIST SP 800-108 in counter mode. */
  SecureChannel(ChannelKey key, byte[] base, byte[] terminalNonce, byte[] cardNonce) {
    byte[] fixedInput =
        new FieldWriter()
            .number(key.p2(), 1)
            .number(0, 1)
            .bytes(terminalNonce)
            .bytes(cardNonce)
            .number(SESSION_KEY_BITS, 2)
            .toBytes();
    cipherKey = Aes.cmac(base, new byte[] {1}, fixedInput);
    macKey = Aes.cmac(base, new byte[] {2}, fixedInput);
    encryptsCommands = !key.isGate();
  }

  private SecureChannel(byte[] keys) {
    cipherKey = Arrays.copyOf(keys, Aes.BLOCK);
    macKey = Arrays.copyOfRange(keys, Aes.BLOCK, 2 * Aes.BLOCK);
    encryptsCommands = true;
  }

  /** An encrypted channel under K_1 and K_2, joined. */
  static SecureChannel under(byte[] keys) {
    return new SecureChannel(keys);
  }

  /** The channel that follows this one for those who also have a secret. */
  public SecureChannel strengthenedBy(byte[] secret) {
    return under(Octets.sha256(cipherKey, macKey, secret));
  }

  /** The data of PROVE, for a channel that is yet to be used. */
  public byte[] proofOfKeys() {
    return Arrays.copyOf(Octets.sha256(cipherKey, macKey), MAC_BYTES);
  }

  /** Whether a segment without data claims success. Only {@link #unwrap} shows that it is true. */
  public static boolean reportsSuccess(byte[] segment) {
    byte[] success = {(byte) TAG_STATUS, 2, (byte) 0x90, 0};
    return Arrays.equals(Arrays.copyOf(segment, success.length), success);
  }

  /** A gate's quick channel, under keys that the card keeps ready. */
  SecureChannel(int slot, byte[] gateKey, byte[] cardNonce) {
    cipherKey = Aes.cmac(gateKey, QUICK_CIPHER_LABEL);
    macKey = gateKey;
    encryptsCommands = false;
    chained = cardNonce;
    quick = true;
    keySlot = slot;
  }

  /** The half of the last reply's MAC that was not sent, which only the two sides know. */
  public byte[] receipt() {
    return unsentMac.clone();
  }

  /** Protects the next command. */
  public WireCommand wrap(WireCommand command) {
    counter++;
    WireCommand outer = command.withClassBits(PROTECTED);
    if (quick && counter == 1) {
      outer = new WireCommand(outer.cla(), outer.ins(), keySlot, outer.p2(), outer.data());
    }
    byte[] object =
        encryptsCommands ? cryptogram(command.data()) : object(TAG_PLAIN, command.data());
    byte[] mac = object(TAG_MAC, mac(pad(outer.header()), pad(object)));
    return outer.withData(new FieldWriter().bytes(object).bytes(mac).toBytes());
  }

  /** Checks and decrypts the segments of its reply. */
  public WireReply unwrap(byte[] segments) throws MalformedReplyException {
    FieldReader in = new FieldReader(segments, "protected reply");
    FieldWriter plain = new FieldWriter();
    WireReply segment;
    do {
      segment = unwrapSegment(in);
      plain.bytes(segment.data());
    } while (segment.status() == StatusWord.MORE);
    in.end();
    return new WireReply(plain.toBytes(), segment.status());
  }

  private WireReply unwrapSegment(FieldReader in) throws MalformedReplyException {
    counter++;
    byte[] counterBlock = counterBlock();
    FieldWriter covered = new FieldWriter();
    int tag = in.u8();
    byte[] cryptogram = null;
    if (tag == TAG_CRYPTOGRAM) {
      cryptogram = value(in);
      covered.bytes(object(tag, cryptogram));
      tag = in.u8();
    }
    byte[] status = value(in);
    if (tag != TAG_STATUS || status.length != 2 || in.u8() != TAG_MAC) {
      throw in.fault("is malformed");
    }
    if (!MessageDigest.isEqual(value(in), mac(pad(covered.bytes(object(tag, status)).toBytes())))) {
      throw in.fault("is not authentic");
    }
    byte[] data = cryptogram == null ? new byte[0] : decrypt(cryptogram, iv(counterBlock), in);
    return new WireReply(data, WireReply.of(status).status());
  }

  private byte[] cryptogram(byte[] data) {
    byte[] blocks = Aes.cbc(Cipher.ENCRYPT_MODE, cipherKey, iv(counterBlock()), pad(data));
    return object(TAG_CRYPTOGRAM, new FieldWriter().number(PADDED, 1).bytes(blocks).toBytes());
  }

  private byte[] decrypt(byte[] cryptogram, byte[] iv, FieldReader in)
      throws MalformedReplyException {
    int length = cryptogram.length;
    if (length <= Aes.BLOCK || length % Aes.BLOCK != 1 || cryptogram[0] != PADDED) {
      throw in.fault("has a malformed cryptogram");
    }
    byte[] blocks = Arrays.copyOfRange(cryptogram, 1, length);
    byte[] padded = Aes.cbc(Cipher.DECRYPT_MODE, cipherKey, iv, blocks);
    try {
      return Arrays.copyOf(padded, padded.length - new ISO7816d4Padding().padCount(padded));
    } catch (InvalidCipherTextException e) {
      throw in.fault("has wrong padding");
    }
  }

  private byte[] mac(byte[]... padded) {
    FieldWriter input = new FieldWriter().bytes(counterBlock());
    Arrays.stream(padded).forEach(input::bytes);
    byte[] mac = Aes.cmac(macKey, input.toBytes());
    unsentMac = Arrays.copyOfRange(mac, MAC_BYTES, mac.length);
    if (quick) {
      chained = Arrays.copyOf(mac, CHAINED_BYTES);
    }
    return Arrays.copyOf(mac, MAC_BYTES);
  }

  private byte[] counterBlock() {
    return new FieldWriter().bytes(chained).number(counter, Aes.BLOCK - CHAINED_BYTES).toBytes();
  }

  private byte[] iv(byte[] counterBlock) {
    return Aes.cbc(Cipher.ENCRYPT_MODE, cipherKey, new byte[Aes.BLOCK], counterBlock);
  }

  private static byte[] pad(byte[] data) {
    byte[] padded = Arrays.copyOf(data, (data.length / Aes.BLOCK + 1) * Aes.BLOCK);
    new ISO7816d4Padding().addPadding(padded, data.length);
    return padded;
  }

  private static byte[] object(int tag, byte[] value) {
    FieldWriter out = new FieldWriter().number(tag, 1);
    if (value.length > 0xFF) {
      out.number(TWO_LENGTH_BYTES, 1);
    } else if (value.length > 0x7F) {
      out.number(ONE_LENGTH_BYTE, 1);
    }
    return out.number(value.length, value.length > 0xFF ? 2 : 1).bytes(value).toBytes();
  }

  /** Reads a BER length and its value. The MAC covers the minimal encoding of that length. */
  private static byte[] value(FieldReader in) throws MalformedReplyException {
    int first = in.u8();
    return in.bytes(
        switch (first) {
          case ONE_LENGTH_BYTE -> in.u8();
          case TWO_LENGTH_BYTES -> in.u16();
          default -> first;
        });
  }
}
