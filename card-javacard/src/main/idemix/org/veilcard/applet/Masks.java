package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.AESKey;
import javacard.security.KeyBuilder;
import javacardx.crypto.Cipher;

/**
 * The random numbers of one proof. They do not fit in RAM, so each is derived when it is needed,
 * with AES-256 in counter mode under a fresh seed. A counter block holds slot ‖ variable ‖ index.
 */
final class Masks {
  static final short SEED_LENGTH = 32;

  // Variables. The mask of attribute i, with the secret key as 0, is ATTRIBUTE + i.
  static final byte BLINDING = 0;
  static final byte V_TILDE = 1;
  static final byte E_TILDE = 2;
  static final byte NONCE = 3;
  static final byte ATTRIBUTE = 4;

  private static final short BLOCK = 16;

  private final Parts parts;
  private final AESKey seed =
      (AESKey)
          KeyBuilder.buildKey(
              KeyBuilder.TYPE_AES_TRANSIENT_DESELECT, KeyBuilder.LENGTH_AES_256, false);
  private final Cipher cipher = Cipher.getInstance(Cipher.ALG_AES_BLOCK_128_ECB_NOPAD, false);

  Masks(Parts parts) {
    this.parts = parts;
  }

  /** Starts a proof under a fresh seed, which it leaves at the start of a. */
  void draw() {
    parts.random.nextBytes(parts.ram.a, (short) 0, SEED_LENGTH);
    resume();
  }

  /** Goes on with the proof whose seed lies at the start of a. */
  void resume() {
    seed.setKey(parts.ram.a, (short) 0);
    cipher.init(seed, Cipher.MODE_ENCRYPT);
  }

  /**
   * Writes floor(x / 256^from) mod 256^length to the start of the target, for the variable x of
   * that many bits. {@code from} and {@code length} are multiples of 16.
   */
  void read(byte variable, short bits, short from, byte[] target, short length) {
    Bytes.clear(target, (short) 0, length);
    bits = Bytes.min((short) (bits - 8 * from), (short) (8 * length));
    short used = (short) ((short) (bits + 7) >> 3);
    short start = (short) (length - ((short) (used + BLOCK - 1) & -BLOCK));

    short label = Util.makeShort((byte) parts.credential.slot(), variable);
    short index = (short) (from / BLOCK);
    for (short block = (short) (length - BLOCK); block >= start; block -= BLOCK) {
      target[Util.setShort(target, block, label)] = (byte) index;
      index++;
    }
    cipher.doFinal(target, start, (short) (length - start), target, start);

    short top = (short) (length - used);
    Bytes.clear(target, (short) 0, top);
    target[top] &= (byte) (0xFF >> (short) (8 * used - bits));
  }
}
