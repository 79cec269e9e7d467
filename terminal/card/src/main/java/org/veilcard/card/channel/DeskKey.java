package org.veilcard.card.channel;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.SecureRandom;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.spec.KeySpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.RSAKeyGenParameterSpec;
import java.security.spec.RSAPrivateCrtKeySpec;
import javax.crypto.Cipher;
import org.bouncycastle.math.Primes;
import org.bouncycastle.util.BigIntegers;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.credentials.BadInputException;

/**
 * The desks' RSA key. Its modulus starts with 16 bytes FF, so that the ciphertexts of all such keys
 * have the same distribution to within 2^-128, and a stranger cannot tell which one a card holds.
 */
public final class DeskKey {
  /** The width of the modulus. */
  public static final int BYTES = 256;

  private static final int BITS = Byte.SIZE * BYTES;
  private static final int CERTAINTY = 128;
  private static final BigInteger E = RSAKeyGenParameterSpec.F4;
  private static final BigInteger HIGHEST = ONE.shiftLeft(BITS).subtract(ONE);
  private static final BigInteger LOWEST = ONE.shiftLeft(BITS).subtract(ONE.shiftLeft(BITS - 128));

  private final RSAPrivateCrtKey key;

  private DeskKey(KeySpec spec) {
    try {
      if (!(KeyFactory.getInstance("RSA").generatePrivate(spec) instanceof RSAPrivateCrtKey crt)
          || !isSound(crt)) {
        throw new BadInputException("A desk key is damaged");
      }
      key = crt;
    } catch (GeneralSecurityException e) {
      throw new BadInputException("A desk key is not an RSA key in PKCS #8", e);
    }
  }

  /**
   * Draws p, and then q from the interval that gives p q its prefix (Lenstra, "Generating RSA
   * moduli with a predetermined portion", 1998).
   */
  public static DeskKey generate(SecureRandom random) {
    BigInteger p = prime(ONE.shiftLeft(BITS / 2 - 1), ONE.shiftLeft(BITS / 2), random);
    BigInteger q = prime(LOWEST.divide(p).add(ONE), HIGHEST.divide(p), random);
    BigInteger p1 = p.subtract(ONE);
    BigInteger q1 = q.subtract(ONE);
    BigInteger d = E.modInverse(p1.multiply(q1).divide(p1.gcd(q1)));
    return new DeskKey(
        new RSAPrivateCrtKeySpec(p.multiply(q), E, d, q, p, d.mod(q1), d.mod(p1), p.modInverse(q)));
  }

  /** Reads a key in PKCS #8; a BadInputException says what is wrong with it. */
  public static DeskKey decode(byte[] pkcs8) {
    return new DeskKey(new PKCS8EncodedKeySpec(pkcs8));
  }

  /** The private key in PKCS #8. */
  public byte[] encode() {
    return key.getEncoded();
  }

  /** The public key, as a card holds it. */
  public byte[] modulus() {
    return BigIntegers.asUnsignedByteArray(BYTES, key.getModulus());
  }

  /** The r of RSA-KEM, in the width of the modulus. */
  byte[] decapsulate(byte[] ciphertext) throws MalformedReplyException {
    try {
      Cipher rsa = Cipher.getInstance("RSA/ECB/NoPadding");
      rsa.init(Cipher.DECRYPT_MODE, key);
      BigInteger r = new BigInteger(1, rsa.doFinal(ciphertext));
      // These two are their own ciphertexts, which whoever has only a gate key could send.
      if (r.compareTo(ONE) <= 0) {
        throw new MalformedReplyException("The card's key for the desk is out of range");
      }
      return BigIntegers.asUnsignedByteArray(BYTES, r);
    } catch (GeneralSecurityException e) {
      throw new MalformedReplyException("The card's key for the desk is out of range");
    }
  }

  private static boolean isSound(RSAPrivateCrtKey key) {
    BigInteger n = key.getModulus();
    BigInteger p = key.getPrimeP();
    BigInteger q = key.getPrimeQ();
    return n.compareTo(LOWEST) >= 0
        && n.compareTo(HIGHEST) <= 0
        && key.getPublicExponent().equals(E)
        && p.min(q).compareTo(E) > 0
        && p.multiply(q).equals(n)
        && E.multiply(key.getPrimeExponentP()).mod(p.subtract(ONE)).equals(ONE)
        && E.multiply(key.getPrimeExponentQ()).mod(q.subtract(ONE)).equals(ONE)
        && q.multiply(key.getCrtCoefficient()).mod(p).equals(ONE);
  }

  private static BigInteger prime(BigInteger lowest, BigInteger highest, SecureRandom random) {
    while (true) {
      BigInteger candidate = BigIntegers.createRandomInRange(lowest, highest, random);
      if (!Primes.hasAnySmallFactors(candidate)
          && !candidate.mod(E).equals(ONE)
          && candidate.isProbablePrime(CERTAINTY)) {
        return candidate;
      }
    }
  }
}
