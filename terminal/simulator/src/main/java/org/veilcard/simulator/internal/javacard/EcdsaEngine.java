package org.veilcard.simulator.internal.javacard;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.Arrays;
import javacard.security.CryptoException;
import javacard.security.Key;
import javacard.security.MessageDigest;
import javacard.security.Signature;
import javacardx.crypto.Cipher;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.HMacDSAKCalculator;
import org.bouncycastle.crypto.signers.StandardDSAEncoding;
import org.veilcard.credentials.spi.Octets;

/**
 * ECDSA on P-256, for a short message or for a hash that the applet has computed. Both pay the
 * price of a whole signature with its hashing. Nothing else has a price, so the rest is refused.
 */
final class EcdsaEngine extends Signature {
  private static final ECDomainParameters CURVE =
      new ECDomainParameters(CustomNamedCurves.getByName("secp256r1"));
  private static final short LONGEST_SIGNATURE = 72;

  /** The length at which the price was timed. */
  private static final short LONGEST_MESSAGE = 256;

  private final Hardware chip = Hardware.current();
  private final KeySlot<CurveKey> slot = new KeySlot<>(CurveKey.class);

  @Override
  public void init(Key candidate, byte mode) {
    chip.tally.add("ecdsa_init_256", 1);
    CurveKey key = slot.vet(candidate);
    CryptoApi.require(
        mode == MODE_SIGN
            && key.number(CurveKey.ORDER).equals(CURVE.getN())
            && Arrays.equals(key.part(CurveKey.G), CURVE.getG().getEncoded(false)),
        CryptoException.ILLEGAL_VALUE);
    slot.fill(key);
  }

  @Override
  public short signPreComputedHash(
      byte[] hash, short offset, short length, byte[] out, short outOffset) {
    BigInteger d = slot.key().number(CurveKey.SCALAR);
    chip.tally.add("ecdsa_sign_256", 1);
    CryptoApi.require(
        length == MessageDigest.LENGTH_SHA_256 && d.signum() > 0 && d.compareTo(CURVE.getN()) < 0,
        CryptoException.ILLEGAL_USE);
    ECDSASigner signer = new ECDSASigner(new HMacDSAKCalculator(new SHA256Digest()));
    signer.init(true, new ECPrivateKeyParameters(d, CURVE));
    BigInteger[] signature = signer.generateSignature(Ranges.copy(hash, offset, length));
    try {
      return chip.output(
          StandardDSAEncoding.INSTANCE.encode(CURVE.getN(), signature[0], signature[1]),
          out,
          outOffset);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void init(Key key, byte mode, byte[] array, short offset, short length) {
    throw unpriced();
  }

  @Override
  public void update(byte[] in, short offset, short length) {
    throw unpriced();
  }

  @Override
  public short sign(byte[] in, short offset, short length, byte[] out, short outOffset) {
    if (length > LONGEST_MESSAGE) {
      throw unpriced();
    }
    byte[] hash = Octets.sha256(Ranges.copy(in, offset, length));
    return signPreComputedHash(hash, (short) 0, (short) hash.length, out, outOffset);
  }

  @Override
  public boolean verify(byte[] a, short b, short c, byte[] d, short e, short f) {
    throw unpriced();
  }

  @Override
  public void setInitialDigest(byte[] a, short b, short c, byte[] d, short e, short f) {
    throw unpriced();
  }

  @Override
  public boolean verifyPreComputedHash(byte[] a, short b, short c, byte[] d, short e, short f) {
    throw unpriced();
  }

  @Override
  public short getLength() {
    return LONGEST_SIGNATURE;
  }

  @Override
  public byte getAlgorithm() {
    return ALG_ECDSA_SHA_256;
  }

  @Override
  public byte getMessageDigestAlgorithm() {
    return MessageDigest.ALG_SHA_256;
  }

  @Override
  public byte getCipherAlgorithm() {
    return SIG_CIPHER_ECDSA;
  }

  @Override
  public byte getPaddingAlgorithm() {
    return Cipher.PAD_NULL;
  }

  private static CryptoException unpriced() {
    return new CryptoException(CryptoException.ILLEGAL_USE);
  }
}
