package org.veilcard.simulator.internal.javacard;

import javacard.security.CryptoException;
import javacard.security.Key;
import javacardx.crypto.Cipher;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.modes.CBCBlockCipher;
import org.bouncycastle.crypto.params.ParametersWithIV;
import org.bouncycastle.util.Arrays;

/**
 * AES without padding, in CBC or ECB mode. As the API specifies, and unlike in jCardSim, the IV is
 * zero again after {@code doFinal} and after a reset.
 */
final class AesEngine extends Cipher {
  private static final int BLOCK = 16;

  private final Hardware chip = Hardware.current();
  private final KeySlot<AesKey> slot = new KeySlot<>(AesKey.class);
  private final boolean chained;
  private final BlockCipher cipher;
  private boolean encrypts;
  private boolean midMessage;
  private byte[] pending = {};

  AesEngine(boolean chained) {
    this.chained = chained;
    cipher =
        chained ? CBCBlockCipher.newInstance(AESEngine.newInstance()) : AESEngine.newInstance();
    chip.onReset(() -> midMessage = false);
  }

  @Override
  public void init(Key key, byte mode) {
    chip.tally.add("cipher_init", 1);
    AesKey vetted = slot.vet(key);
    CryptoApi.require(mode == MODE_ENCRYPT || mode == MODE_DECRYPT, CryptoException.ILLEGAL_VALUE);
    slot.fill(vetted);
    encrypts = mode == MODE_ENCRYPT;
    midMessage = false;
  }

  @Override
  public void init(Key key, byte mode, byte[] iv, short offset, short length) {
    CryptoApi.require(chained && length == BLOCK, CryptoException.ILLEGAL_VALUE);
    init(key, mode);
    start(slot.key(), Ranges.copy(iv, offset, length));
  }

  @Override
  public short update(byte[] in, short offset, short length, byte[] out, short outOffset) {
    return chip.output(wholeBlocks(Ranges.copy(in, offset, length)), out, outOffset);
  }

  @Override
  public short doFinal(byte[] in, short offset, short length, byte[] out, short outOffset) {
    byte[] result = wholeBlocks(Ranges.copy(in, offset, length));
    midMessage = false;
    CryptoApi.require(pending.length == 0, CryptoException.ILLEGAL_USE);
    return chip.output(result, out, outOffset);
  }

  @Override
  public byte getAlgorithm() {
    return chained ? ALG_AES_BLOCK_128_CBC_NOPAD : ALG_AES_BLOCK_128_ECB_NOPAD;
  }

  @Override
  public byte getCipherAlgorithm() {
    return chained ? CIPHER_AES_CBC : CIPHER_AES_ECB;
  }

  @Override
  public byte getPaddingAlgorithm() {
    return PAD_NOPAD;
  }

  private void start(AesKey key, byte[] iv) {
    cipher.init(encrypts, chained ? new ParametersWithIV(key.parameter(), iv) : key.parameter());
    pending = new byte[0];
    midMessage = true;
  }

  private byte[] wholeBlocks(byte[] more) {
    chip.tally.add("aes_call", 1);
    chip.tally.add("aes_byte", more.length);
    AesKey key = slot.key();
    if (!midMessage) {
      start(key, new byte[BLOCK]);
    }
    byte[] input = Arrays.concatenate(pending, more);
    byte[] output = new byte[input.length / BLOCK * BLOCK];
    for (int i = 0; i < output.length; i += BLOCK) {
      cipher.processBlock(input, i, output, i);
    }
    pending = Arrays.copyOfRange(input, output.length, input.length);
    return output;
  }
}
