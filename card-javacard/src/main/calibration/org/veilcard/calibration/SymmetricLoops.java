package org.veilcard.calibration;

import javacard.security.AESKey;
import javacard.security.KeyBuilder;
import javacard.security.MessageDigest;
import javacard.security.RandomData;
import javacard.security.Signature;
import javacardx.crypto.Cipher;

/** SHA-256, randomness and AES, with a key in RAM as Veilcard's session keys are. */
@SuppressWarnings("deprecation") // Java Card 3.0.4 has no other names for its generator.
final class SymmetricLoops {
  private static final byte HASH = 0x10;
  private static final byte RANDOM = 0x11;
  private static final byte SET_KEY = 0x12;
  private static final byte SET_KEY_AND_INIT = 0x13;
  private static final byte SET_AND_CLEAR_KEY = 0x14;
  private static final byte GET_KEY = 0x15;
  private static final byte ENCRYPT = 0x16;
  private static final byte MAC = 0x17;

  /** Signature.ALG_AES_CMAC_128, which the API names only from 3.0.5 on. */
  private static final byte ALG_AES_CMAC_128 = 49;

  private final byte[] input;
  private final MessageDigest sha256 = MessageDigest.getInstance(MessageDigest.ALG_SHA_256, false);
  private final RandomData random = RandomData.getInstance(RandomData.ALG_SECURE_RANDOM);
  private final Cipher cipher = Cipher.getInstance(Cipher.ALG_AES_BLOCK_128_CBC_NOPAD, false);
  private final AESKey key =
      (AESKey)
          KeyBuilder.buildKey(
              KeyBuilder.TYPE_AES_TRANSIENT_DESELECT, KeyBuilder.LENGTH_AES_128, false);

  @SuppressWarnings("NullAway.Init") // Built on first use, as a chip may lack it.
  private Signature cmac;

  SymmetricLoops(byte[] input) {
    this.input = input;
  }

  /** Returns false if there is no such operation. */
  boolean repeat(byte operation, short size, short count, byte[] out) {
    key.setKey(input, (short) 0);
    cipher.init(key, Cipher.MODE_ENCRYPT);
    if (operation == MAC) {
      if (cmac == null) {
        cmac = Signature.getInstance(ALG_AES_CMAC_128, false);
      }
      cmac.init(key, Signature.MODE_SIGN);
    }
    switch (operation) {
      case HASH:
        for (; count > 0; count--) {
          sha256.doFinal(input, (short) 0, size, out, (short) 0);
        }
        return true;
      case RANDOM:
        for (; count > 0; count--) {
          random.generateData(out, (short) 0, size);
        }
        return true;
      case SET_KEY:
        for (; count > 0; count--) {
          key.setKey(input, (short) (count & 1));
        }
        return true;
      case SET_KEY_AND_INIT:
        for (; count > 0; count--) {
          key.setKey(input, (short) (count & 1));
          cipher.init(key, Cipher.MODE_ENCRYPT);
        }
        return true;
      case SET_AND_CLEAR_KEY:
        for (; count > 0; count--) {
          key.setKey(input, (short) (count & 1));
          key.clearKey();
        }
        return true;
      case GET_KEY:
        for (; count > 0; count--) {
          key.getKey(out, (short) 0);
        }
        return true;
      case ENCRYPT:
        for (; count > 0; count--) {
          cipher.doFinal(input, (short) 0, size, out, (short) 0);
        }
        return true;
      case MAC:
        for (; count > 0; count--) {
          cmac.sign(input, (short) 0, size, out, (short) 0);
        }
        return true;
      default:
        return false;
    }
  }
}
