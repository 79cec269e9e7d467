package org.veilcard.simulator.samples;

import javacard.framework.APDU;
import javacard.framework.Applet;
import javacard.framework.ISO7816;
import javacard.framework.ISOException;
import javacard.security.AESKey;
import javacard.security.CryptoException;
import javacard.security.ECPrivateKey;
import javacard.security.Key;
import javacard.security.KeyAgreement;
import javacard.security.KeyBuilder;
import javacard.security.MessageDigest;
import javacard.security.RSAPrivateKey;
import javacard.security.RSAPublicKey;
import javacard.security.RandomData;
import javacard.security.Signature;
import javacardx.crypto.Cipher;

/**
 * One instruction for each crypto call, working in place in the APDU buffer. A CryptoException
 * gives 6F1x with its reason.
 */
public final class CryptoApplet extends Applet {
  public static final byte SET_MODULUS = 1;
  public static final byte SET_EXPONENT = 2;
  public static final byte INIT_RSA = 3;
  public static final byte RSA = 4;
  public static final byte SET_AES = 5;
  public static final byte CBC = 6;
  public static final byte CMAC = 7;
  public static final byte HASH = 8;
  public static final byte RANDOM = 9;
  public static final byte SET_CURVE_PART = 10;
  public static final byte MULTIPLY = 11;
  public static final byte MAP = 12;

  /** P1 of the RSA instructions. */
  public static final byte PRIVATE = 0;

  public static final byte PUBLIC = 1;

  private final RSAPrivateKey privateKey =
      (RSAPrivateKey)
          build(KeyBuilder.TYPE_RSA_PRIVATE_TRANSIENT_RESET, KeyBuilder.TYPE_RSA_PRIVATE, 1024);
  private final RSAPublicKey publicKey =
      (RSAPublicKey) KeyBuilder.buildKey(KeyBuilder.TYPE_RSA_PUBLIC, (short) 1024, false);
  private final AESKey aesKey =
      (AESKey) KeyBuilder.buildKey(KeyBuilder.TYPE_AES, (short) 128, false);
  private final Cipher rsa = Cipher.getInstance(Cipher.ALG_RSA_NOPAD, false);
  private final Cipher cbc = Cipher.getInstance(Cipher.ALG_AES_BLOCK_128_CBC_NOPAD, false);
  private final Signature cmac = Signature.getInstance(Signature.ALG_AES_CMAC_128, false);
  private final MessageDigest sha256 = MessageDigest.getInstance(MessageDigest.ALG_SHA_256, false);
  private final RandomData random = RandomData.getInstance(RandomData.ALG_TRNG);
  private ECPrivateKey curveKey;
  private KeyAgreement multiplier;
  private KeyAgreement mapper;

  private CryptoApplet() {
    try {
      curveKey =
          (ECPrivateKey)
              build(
                  KeyBuilder.TYPE_EC_FP_PRIVATE_TRANSIENT_RESET,
                  KeyBuilder.TYPE_EC_FP_PRIVATE,
                  256);
      multiplier = KeyAgreement.getInstance(KeyAgreement.ALG_EC_SVDP_DH_PLAIN_XY, false);
      mapper = KeyAgreement.getInstance(KeyAgreement.ALG_EC_PACE_GM, false);
    } catch (CryptoException noCurves) {
      curveKey = null;
    }
  }

  public static void install(byte[] parameters, short offset, byte length) {
    new CryptoApplet().register();
  }

  private static Key build(byte preferred, byte fallback, int bits) {
    try {
      return KeyBuilder.buildKey(preferred, (short) bits, false);
    } catch (CryptoException refused) {
      return KeyBuilder.buildKey(fallback, (short) bits, false);
    }
  }

  @Override
  public void process(APDU apdu) {
    if (selectingApplet()) {
      return;
    }
    try {
      short length = run(apdu.getBuffer(), ISO7816.OFFSET_CDATA, apdu.setIncomingAndReceive());
      apdu.setOutgoingAndSend(ISO7816.OFFSET_CDATA, length);
    } catch (CryptoException e) {
      ISOException.throwIt((short) (0x6F10 + e.getReason()));
    }
  }

  private short run(byte[] buffer, short at, short length) {
    byte p1 = buffer[ISO7816.OFFSET_P1];
    switch (buffer[ISO7816.OFFSET_INS]) {
      case SET_MODULUS -> {
        if (p1 == PUBLIC) {
          publicKey.setModulus(buffer, at, length);
        } else {
          privateKey.setModulus(buffer, at, length);
        }
      }
      case SET_EXPONENT -> {
        if (p1 == PUBLIC) {
          publicKey.setExponent(buffer, at, length);
        } else {
          privateKey.setExponent(buffer, at, length);
        }
      }
      case INIT_RSA -> {
        if (p1 == PUBLIC) {
          rsa.init(publicKey, Cipher.MODE_ENCRYPT);
        } else {
          rsa.init(privateKey, Cipher.MODE_DECRYPT);
        }
      }
      case SET_AES -> {
        aesKey.setKey(buffer, at);
        cbc.init(aesKey, Cipher.MODE_ENCRYPT, buffer, at, length);
        cmac.init(aesKey, Signature.MODE_SIGN);
      }
      case SET_CURVE_PART -> setCurvePart(p1, buffer, at, length);
      default -> {
        return compute(buffer, at, length);
      }
    }
    return 0;
  }

  private short compute(byte[] buffer, short at, short length) {
    return switch (buffer[ISO7816.OFFSET_INS]) {
      case RSA -> rsa.doFinal(buffer, at, length, buffer, at);
      case CBC -> cbc.doFinal(buffer, at, length, buffer, at);
      case CMAC -> cmac.sign(buffer, at, length, buffer, at);
      case HASH -> {
        sha256.update(buffer, at, (short) 1);
        yield sha256.doFinal(buffer, (short) (at + 1), (short) (length - 1), buffer, at);
      }
      case RANDOM -> (short) (random.nextBytes(buffer, at, length) - at);
      default -> {
        KeyAgreement agreement = buffer[ISO7816.OFFSET_INS] == MAP ? mapper : multiplier;
        agreement.init(curveKey);
        yield agreement.generateSecret(buffer, at, length, buffer, at);
      }
    };
  }

  private void setCurvePart(byte part, byte[] buffer, short at, short length) {
    if (curveKey == null) {
      ISOException.throwIt(ISO7816.SW_FUNC_NOT_SUPPORTED);
    }
    switch (part) {
      case 0 -> curveKey.setFieldFP(buffer, at, length);
      case 1 -> curveKey.setA(buffer, at, length);
      case 2 -> curveKey.setB(buffer, at, length);
      case 3 -> curveKey.setG(buffer, at, length);
      case 4 -> curveKey.setR(buffer, at, length);
      default -> curveKey.setS(buffer, at, length);
    }
  }
}
