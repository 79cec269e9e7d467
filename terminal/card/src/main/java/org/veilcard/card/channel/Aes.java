package org.veilcard.card.channel;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.function.UnaryOperator;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.macs.CMac;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.util.Arrays;

/** AES-128 in the two modes that the protocol uses. */
public final class Aes {
  /** The bytes of a block, and of a key. */
  public static final int BLOCK = 16;

  private static final SecureRandom RANDOM = new SecureRandom();

  private Aes() {}

  /** A fresh key or nonce. */
  public static byte[] randomBlock() {
    byte[] block = new byte[BLOCK];
    RANDOM.nextBytes(block);
    return block;
  }

  /** AES-CMAC of the parts, joined. */
  public static byte[] cmac(byte[] key, byte[]... parts) {
    return cmacUnder(key).apply(Arrays.concatenate(parts));
  }

  /** AES-CMAC under a key that is expanded once. For one thread at a time. */
  public static UnaryOperator<byte[]> cmacUnder(byte[] key) {
    CMac cmac = new CMac(AESEngine.newInstance());
    cmac.init(new KeyParameter(key));
    return message -> {
      cmac.update(message, 0, message.length);
      byte[] mac = new byte[BLOCK];
      cmac.doFinal(mac, 0);
      return mac;
    };
  }

  /** AES-CBC over whole blocks, in a mode of {@link Cipher}. */
  static byte[] cbc(int mode, byte[] key, byte[] iv, byte[] blocks) {
    try {
      Cipher cipher = Cipher.getInstance("AES/CBC/NoPadding");
      cipher.init(mode, new SecretKeySpec(key, "AES"), new IvParameterSpec(iv));
      return cipher.doFinal(blocks);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every Java platform has AES-CBC.", e);
    }
  }
}
