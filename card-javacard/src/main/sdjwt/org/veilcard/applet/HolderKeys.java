package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.CryptoException;
import javacard.security.ECPrivateKey;
import javacard.security.KeyAgreement;
import javacard.security.KeyBuilder;
import javacard.security.Signature;

/**
 * The P-256 keys to which SD-JWTs are bound, one for each.
 *
 * <p>A key must exist before its credential does, and an issuer may never answer. So nothing is
 * stored for it: the key is d = SHA-256(seed ‖ handle), where the seed never leaves the card, and
 * the terminal keeps the random handle until it has the credential.
 */
@SuppressWarnings("NullAway.Init") // A chip without curves has no key, and fails the self-test.
final class HolderKeys extends Component {
  static final short LENGTH = 32;

  private static final short POINT_LENGTH = 1 + 2 * LENGTH;
  private static final byte DER_SEQUENCE = 0x30;

  private ECPrivateKey key;
  private KeyAgreement multiplier;
  private Signature signer;

  HolderKeys(Parts parts) {
    super(parts);
    try {
      multiplier = KeyAgreement.getInstance(KeyAgreement.ALG_EC_SVDP_DH_PLAIN_XY, false);
      signer = Signature.getInstance(Signature.ALG_ECDSA_SHA_256, false);
      key =
          (ECPrivateKey)
              KeyBuilder.buildKey(
                  KeyBuilder.TYPE_EC_FP_PRIVATE, KeyBuilder.LENGTH_EC_FP_256, false);
    } catch (CryptoException unsupported) {
      // The card still serves its other schemes.
    }
  }

  /** Checks that (q - 1)·G has the x of G, and that the chip signs a finished hash. */
  boolean selfTest() {
    if (key == null) {
      return false;
    }
    Util.arrayCopyNonAtomic(P256.Q, (short) 0, a, (short) 0, LENGTH);
    a[LENGTH - 1]--;
    load();
    publicKey(b, (short) 0);
    sign(b, (short) 0);
    return Util.arrayCompare(b, (short) 1, P256.G, (short) 0, LENGTH) == 0 && c[0] == DER_SEQUENCE;
  }

  /** Makes a key, leaves it loaded, and adds its handle and its public half to the reply. */
  void create() {
    byte[] seed = persistent.holderSeed;
    if (Bytes.leadingZeros(seed, (short) 0, LENGTH) == LENGTH) {
      drawRandom(a, (short) 0, LENGTH);
      Util.arrayCopy(a, (short) 0, seed, (short) 0, LENGTH);
    }
    short handle = reply.extend(LENGTH);
    do {
      drawRandom(message, handle, LENGTH);
    } while (!derive(handle));
    load();
    publicKey(message, reply.extend(POINT_LENGTH));
  }

  /**
   * Puts the key of a handle in the message buffer into a, and returns whether it is one. The order
   * q starts with FFFFFFFF, so any d that does not start with FFFF lies below it.
   */
  boolean derive(short handle) {
    sha256.update(persistent.holderSeed, (short) 0, LENGTH);
    sha256.doFinal(message, handle, LENGTH, a, (short) 0);
    return Util.getShort(a, (short) 0) != -1;
  }

  /** Makes the key in a the one that signs. Uses c. */
  void load() {
    if (!key.isInitialized()) {
      P256.configure(key, c);
    }
    key.setS(a, (short) 0, LENGTH);
  }

  /**
   * Signs a SHA-256 hash with the loaded key into c, in DER, and returns the signature's length.
   */
  short sign(byte[] hash, short offset) {
    signer.init(key, Signature.MODE_SIGN);
    return signer.signPreComputedHash(hash, offset, LENGTH, c, (short) 0);
  }

  private void publicKey(byte[] target, short offset) {
    multiplier.init(key);
    short produced =
        multiplier.generateSecret(P256.generator(c), (short) 0, POINT_LENGTH, target, offset);
    Status.require(produced == POINT_LENGTH, Status.CHIP_FAILED);
  }
}
