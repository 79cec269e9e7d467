package org.veilcard.simulator.internal.javacard;

import java.util.Arrays;
import javacard.security.CryptoException;
import javacard.security.Key;
import javacard.security.MessageDigest;
import javacard.security.Signature;
import javacardx.crypto.Cipher;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.macs.CMac;

/** AES-CMAC with a 16-byte tag. */
final class CmacEngine extends Signature {
  private static final short TAG_BYTES = 16;

  private final Hardware chip = Hardware.current();
  private final KeySlot<AesKey> slot = new KeySlot<>(AesKey.class);
  private final CMac mac = new CMac(AESEngine.newInstance());
  private byte mode;
  private boolean midMessage;

  CmacEngine() {
    chip.onReset(() -> midMessage = false);
  }

  @Override
  public void init(Key key, byte newMode) {
    chip.tally.add("cipher_init", 1);
    AesKey vetted = slot.vet(key);
    CryptoApi.require(
        newMode == MODE_SIGN || newMode == MODE_VERIFY, CryptoException.ILLEGAL_VALUE);
    slot.fill(vetted);
    mode = newMode;
    midMessage = false;
  }

  @Override
  public void init(Key key, byte newMode, byte[] array, short offset, short length) {
    throw new CryptoException(CryptoException.ILLEGAL_VALUE);
  }

  @Override
  public void update(byte[] in, short offset, short length) {
    Ranges.check(in, offset, length);
    chip.tally.add("aes_cmac_call", 1);
    chip.tally.add("aes_byte", length);
    AesKey key = slot.key();
    if (!midMessage) {
      mac.init(key.parameter());
      midMessage = true;
    }
    mac.update(in, offset, length);
  }

  @Override
  public short sign(byte[] in, short offset, short length, byte[] out, short outOffset) {
    return chip.output(finish(MODE_SIGN, in, offset, length), out, outOffset);
  }

  @Override
  public boolean verify(
      byte[] in, short offset, short length, byte[] tag, short tagOffset, short tagLength) {
    return Arrays.equals(
        finish(MODE_VERIFY, in, offset, length), Ranges.copy(tag, tagOffset, tagLength));
  }

  @Override
  public void setInitialDigest(byte[] a, short b, short c, byte[] d, short e, short f) {
    throw new CryptoException(CryptoException.ILLEGAL_USE);
  }

  @Override
  public short signPreComputedHash(byte[] a, short b, short c, byte[] d, short e) {
    throw new CryptoException(CryptoException.ILLEGAL_USE);
  }

  @Override
  public boolean verifyPreComputedHash(byte[] a, short b, short c, byte[] d, short e, short f) {
    throw new CryptoException(CryptoException.ILLEGAL_USE);
  }

  @Override
  public short getLength() {
    return TAG_BYTES;
  }

  @Override
  public byte getAlgorithm() {
    return ALG_AES_CMAC_128;
  }

  @Override
  public byte getMessageDigestAlgorithm() {
    return MessageDigest.ALG_NULL;
  }

  @Override
  public byte getCipherAlgorithm() {
    return SIG_CIPHER_AES_CMAC128;
  }

  @Override
  public byte getPaddingAlgorithm() {
    return Cipher.PAD_ISO9797_M2;
  }

  private byte[] finish(byte needed, byte[] in, short offset, short length) {
    CryptoApi.require(mode == needed, CryptoException.INVALID_INIT);
    update(in, offset, length);
    byte[] tag = new byte[TAG_BYTES];
    mac.doFinal(tag, 0);
    midMessage = false;
    return tag;
  }
}
