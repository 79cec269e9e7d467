package org.veilcard.applet;

import javacard.framework.Util;
import javacard.security.AESKey;
import javacard.security.KeyBuilder;
import javacardx.crypto.Cipher;

/**
 * The random numbers of one proof. They do not fit in RAM, so each is derived when it is needed,
 * with AES-256 in counter mode under a fresh seed.
 *
 * <p>A counter block is owner ‖ variable ‖ index ‖ qualifier(13). A compound proof keeps no list of
 * what it has masked, so its safety rests on these labels: <em>each names one secret</em>. The
 * owner is a stored credential, the card, or the issuance under way. A variable without an owner in
 * its high byte belongs to the selected credential.
 */
final class Masks extends Component {
  static final short SEED_LENGTH = 32;

  // A credential's variables. ATTRIBUTE + i is the mask of attribute i, from 1.
  static final short BLINDING = 0;
  static final short V_TILDE = 1;
  static final short E_TILDE = 2;
  static final short ATTRIBUTE = 4;

  // Revocation.
  static final short R2 = 0x10;
  static final short R3 = 0x11;
  static final short R2_TILDE = 0x12;
  static final short R3_TILDE = 0x13;
  static final short BETA_TILDE = 0x14;
  static final short DELTA_TILDE = 0x15;

  /** Set in the variables whose qualifier is the start of {@link Ram#kept}, and not zeros. */
  private static final short QUALIFIED = 0x40;

  static final short QUALIFIER_LENGTH = 13;

  // An inequality, qualified by attribute, sense and bound.
  static final short U = QUALIFIED;
  static final short U_TILDE = QUALIFIED | 1;
  static final short D_TILDE = QUALIFIED | 2;
  static final short R_TILDE = QUALIFIED | 3;
  static final short T_TILDE = QUALIFIED | 4;

  // An inspection, qualified by attribute and fingerprint.
  static final short K = QUALIFIED | 5;
  static final short K_TILDE = QUALIFIED | 6;

  // The card's.
  static final short S_TILDE = 0x1000;
  static final short SALT = 0x1001;

  // The issuance's.
  static final short V_PRIME = 0x2000;
  static final short V_PRIME_TILDE = 0x2001;
  static final short NONCE = 0x2002;

  /** Added to a variable x of b bits, stands for 2^b - 1 - x. It is no part of the label. */
  static final short COMPLEMENT = 0x80;

  private static final short BLOCK = 16;

  private final AESKey seed =
      (AESKey)
          KeyBuilder.buildKey(
              KeyBuilder.TYPE_AES_TRANSIENT_DESELECT, KeyBuilder.LENGTH_AES_256, false);
  private final Cipher cipher = Cipher.getInstance(Cipher.ALG_AES_BLOCK_128_ECB_NOPAD, false);

  Masks(Parts parts) {
    super(parts);
  }

  /** The mask of the selected credential's attribute, where 0 is the secret key. */
  static short ofAttribute(short attribute) {
    return attribute == 0 ? S_TILDE : (short) (ATTRIBUTE + attribute);
  }

  /** A variable of the credential in a slot. */
  static short ownedBy(short slot, short variable) {
    return (short) ((short) (slot + 1) << 8 | variable);
  }

  /** Starts a proof under a fresh seed, which it leaves at the start of a. */
  void draw() {
    drawRandom(a, (short) 0, SEED_LENGTH);
    resume();
  }

  /** Goes on with the proof whose seed lies at the start of a. */
  void resume() {
    seed.setKey(a, (short) 0);
    cipher.init(seed, Cipher.MODE_ENCRYPT);
  }

  /**
   * Writes floor(x / 256^from) mod 256^length to the start of the target, for the variable x of
   * that many bits. {@code from} and {@code length} are multiples of 16.
   */
  void read(short variable, short bits, short from, byte[] target, short length) {
    Util.arrayFillNonAtomic(target, (short) 0, length, (byte) 0);
    bits = Bytes.min((short) (bits - 8 * from), (short) (8 * length));
    short used = (short) ((short) (bits + 7) >> 3);
    short start = (short) (length - ((short) (used + BLOCK - 1) & -BLOCK));

    short label = (short) (variable & ~COMPLEMENT);
    if (label <= 0xFF) {
      label = ownedBy(credential.slot(), label);
    }
    short index = (short) (from / BLOCK);
    for (short block = (short) (length - BLOCK); block >= start; block -= BLOCK) {
      target[Util.setShort(target, block, label)] = (byte) index;
      index++;
    }
    if ((variable & QUALIFIED) != 0) {
      for (short end = length; end > start; end -= BLOCK) {
        short qualifier = (short) (end - QUALIFIER_LENGTH);
        Util.arrayCopyNonAtomic(kept, (short) 0, target, qualifier, QUALIFIER_LENGTH);
      }
    }
    cipher.doFinal(target, start, (short) (length - start), target, start);

    short top = (short) (length - used);
    if ((variable & COMPLEMENT) != 0) {
      Bytes.complement(target, top, used);
    }
    Util.arrayFillNonAtomic(target, (short) 0, top, (byte) 0);
    target[top] &= (byte) (0xFF >> (short) (8 * used - bits));
  }
}
