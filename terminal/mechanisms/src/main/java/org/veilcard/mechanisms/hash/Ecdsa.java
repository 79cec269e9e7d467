package org.veilcard.mechanisms.hash;

import static java.math.BigInteger.ONE;

import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.params.ParametersWithRandom;
import org.bouncycastle.crypto.signers.DSADigestSigner;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.PlainDSAEncoding;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.bouncycastle.util.BigIntegers;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.mechanisms.spi.FreshBytes;

/** ECDSA on P-256 with SHA-256: secret keys of 32 bytes, public ones of 33, signatures of 64. */
final class Ecdsa {
  private static final ECDomainParameters P256 =
      new ECDomainParameters(CustomNamedCurves.getByName("P-256"));
  private static final int SECRET_BYTES = 32;

  private Ecdsa() {}

  static byte[] newSecretKey() {
    return Octets.fixed(
        BigIntegers.createRandomInRange(ONE, P256.getN().subtract(ONE), FreshBytes.RANDOM),
        SECRET_BYTES);
  }

  static byte[] publicKeyOf(byte[] secretKey) {
    return new FixedPointCombMultiplier()
        .multiply(P256.getG(), readSecretKey(secretKey).getD())
        .getEncoded(true);
  }

  static ECPublicKeyParameters readPublicKey(byte[] publicKey) {
    try {
      return new ECPublicKeyParameters(P256.getCurve().decodePoint(publicKey), P256);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new BadInputException("A key is not a point of P-256 other than the identity", e);
    }
  }

  static byte[] sign(byte[] secretKey, byte[] message) {
    DSADigestSigner signer = engine();
    signer.init(true, new ParametersWithRandom(readSecretKey(secretKey), FreshBytes.RANDOM));
    signer.update(message, 0, message.length);
    return signer.generateSignature();
  }

  static boolean verifies(ECPublicKeyParameters key, byte[] message, byte[] signature) {
    DSADigestSigner verifier = engine();
    verifier.init(false, key);
    verifier.update(message, 0, message.length);
    return verifier.verifySignature(signature);
  }

  private static ECPrivateKeyParameters readSecretKey(byte[] secretKey) {
    try {
      return new ECPrivateKeyParameters(Octets.number(secretKey), P256);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("A secret key is outside the range of P-256", e);
    }
  }

  private static DSADigestSigner engine() {
    return new DSADigestSigner(new ECDSASigner(), new SHA256Digest(), PlainDSAEncoding.INSTANCE);
  }
}
