package org.veilcard.simulator.internal.javacard;

import static javacard.framework.JCSystem.CLEAR_ON_DESELECT;
import static javacard.framework.JCSystem.CLEAR_ON_RESET;
import static javacard.framework.JCSystem.NOT_A_TRANSIENT_OBJECT;

import javacard.security.CryptoException;
import javacard.security.Key;
import javacard.security.KeyAgreement;
import javacard.security.KeyBuilder;
import javacard.security.MessageDigest;
import javacard.security.RandomData;
import javacard.security.Signature;
import javacardx.crypto.Cipher;
import org.veilcard.simulator.Quirk;

/**
 * Stands in for {@link KeyBuilder} and each engine's {@code getInstance}. The chip has only
 * algorithms that the price list covers.
 */
public final class CryptoApi {
  // The RAM that JCAlgTest found each engine to take on a J3R180. The others take none.
  private static final int CBC_RAM_BYTES = 48;
  private static final int ECB_RAM_BYTES = 16;
  private static final int CMAC_RAM_BYTES = 48;
  private static final int SHA256_RAM_BYTES = 112;

  private CryptoApi() {}

  public static Key buildKey(byte type, short bits, boolean encrypted) {
    offer(!encrypted);
    return switch (type) {
      case KeyBuilder.TYPE_AES -> aes(type, bits, NOT_A_TRANSIENT_OBJECT);
      case KeyBuilder.TYPE_AES_TRANSIENT_RESET -> aes(type, bits, CLEAR_ON_RESET);
      case KeyBuilder.TYPE_AES_TRANSIENT_DESELECT -> aes(type, bits, CLEAR_ON_DESELECT);
      case KeyBuilder.TYPE_RSA_PUBLIC -> new RsaKey.Public(rsaSize(bits));
      case KeyBuilder.TYPE_RSA_PRIVATE -> rsa(type, bits, NOT_A_TRANSIENT_OBJECT);
      case KeyBuilder.TYPE_RSA_PRIVATE_TRANSIENT_RESET -> rsa(type, bits, CLEAR_ON_RESET);
      case KeyBuilder.TYPE_RSA_PRIVATE_TRANSIENT_DESELECT -> rsa(type, bits, CLEAR_ON_DESELECT);
      case KeyBuilder.TYPE_EC_FP_PRIVATE -> curve(type, bits, NOT_A_TRANSIENT_OBJECT);
      case KeyBuilder.TYPE_EC_FP_PRIVATE_TRANSIENT_RESET -> curve(type, bits, CLEAR_ON_RESET);
      case KeyBuilder.TYPE_EC_FP_PRIVATE_TRANSIENT_DESELECT -> curve(type, bits, CLEAR_ON_DESELECT);
      default -> throw new CryptoException(CryptoException.NO_SUCH_ALGORITHM);
    };
  }

  public static Cipher newCipher(byte algorithm, boolean shared) {
    if (algorithm == Cipher.ALG_RSA_NOPAD) {
      return claim(new RawRsaEngine(), 0);
    }
    boolean chained = algorithm == Cipher.ALG_AES_BLOCK_128_CBC_NOPAD;
    offer(chained || algorithm == Cipher.ALG_AES_BLOCK_128_ECB_NOPAD);
    return claim(new AesEngine(chained), chained ? CBC_RAM_BYTES : ECB_RAM_BYTES);
  }

  public static Signature newSignature(byte algorithm, boolean shared) {
    if (algorithm == Signature.ALG_ECDSA_SHA_256) {
      offer(!has(Quirk.NO_CURVES));
      return claim(new EcdsaEngine(), SHA256_RAM_BYTES);
    }
    offer(algorithm == Signature.ALG_AES_CMAC_128);
    return claim(new CmacEngine(), CMAC_RAM_BYTES);
  }

  public static MessageDigest newMessageDigest(byte algorithm, boolean shared) {
    offer(algorithm == MessageDigest.ALG_SHA_256);
    return claim(new Sha256Engine(), SHA256_RAM_BYTES);
  }

  public static KeyAgreement newKeyAgreement(byte algorithm, boolean shared) {
    offer(!has(Quirk.NO_CURVES));
    offer(
        algorithm == KeyAgreement.ALG_EC_SVDP_DH_PLAIN_XY
            || algorithm == KeyAgreement.ALG_EC_PACE_GM);
    return claim(new CurveEngine(algorithm), 0);
  }

  @SuppressWarnings("deprecation") // The only name that Java Card 3.0.4 has for it.
  public static RandomData newRandomData(byte algorithm) {
    offer(
        algorithm == RandomData.ALG_SECURE_RANDOM
            || algorithm == RandomData.ALG_TRNG
            || algorithm == RandomData.ALG_KEYGENERATION);
    return claim(new RandomEngine(algorithm), 0);
  }

  static void require(boolean condition, short reason) {
    if (!condition) {
      throw new CryptoException(reason);
    }
  }

  private static Key aes(byte type, short bits, byte clearedOn) {
    offer(bits == KeyBuilder.LENGTH_AES_128 || bits == KeyBuilder.LENGTH_AES_256);
    return new AesKey(type, bits, clearedOn);
  }

  private static Key rsa(byte type, short bits, byte clearedOn) {
    offer(clearedOn == NOT_A_TRANSIENT_OBJECT || !has(Quirk.NO_TRANSIENT_KEYS));
    return new RsaKey.Private(type, rsaSize(bits), clearedOn);
  }

  private static Key curve(byte type, short bits, byte clearedOn) {
    offer(CurveKey.exists(bits) && !has(Quirk.NO_CURVES));
    offer(clearedOn == NOT_A_TRANSIENT_OBJECT || !has(Quirk.NO_TRANSIENT_KEYS));
    return new CurveKey(type, bits, clearedOn);
  }

  private static short rsaSize(short bits) {
    offer(
        bits >= KeyBuilder.LENGTH_RSA_512 && bits <= KeyBuilder.LENGTH_RSA_2048 && bits % 32 == 0);
    return bits;
  }

  private static <T> T claim(T engine, int ramBytes) {
    return Hardware.current().heap.claim(engine, ramBytes, 0);
  }

  private static void offer(boolean offered) {
    require(offered, CryptoException.NO_SUCH_ALGORITHM);
  }

  private static boolean has(Quirk quirk) {
    return Hardware.current().spec.has(quirk);
  }
}
