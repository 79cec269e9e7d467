package org.veilcard.applet;

import javacard.framework.Util;

/**
 * An attribute encrypted for an inspector, after Okamoto and Uchiyama:
 *
 * <pre>E = g^m h^k mod N        E~ = g^m~ h^k~ mod N</pre>
 *
 * <p>The inspector's key does not fit in RAM. It is laid out in free pages as the start of a
 * 2048-bit Idemix key, with 1/24 behind it. No root reaches them, so they are free again
 * afterwards.
 */
final class Inspection extends Statement {
  static final short KEY_ELEMENTS = 3;

  // Pages of the key, after N.
  private static final short G = 1;
  private static final short H = 2;
  private static final short TABLE = 3;

  private static final short LENGTH = Ram.NUMBER_LENGTH;
  private static final short K_BITS = 1536;
  private static final short K_LENGTH = K_BITS / 8;

  private final PausedIssuance issuance;
  private final IdemixKey key;

  Inspection(RunningProof proof, PausedIssuance issuance) {
    super(proof);
    this.issuance = issuance;
    key = ((Idemix) schemes.byCode(Schemes.IDEMIX_2048)).key;
  }

  @Override
  void commit(short p2, short length) {
    short element = (short) (proof.course[RunningProof.PHASE] - RunningProof.COMMITTING);
    if (element < KEY_ELEMENTS) {
      takeElement(element, length);
      proof.course[RunningProof.PHASE]++;
    } else {
      encrypt(length);
      proof.course[RunningProof.PHASE] = RunningProof.COMMITTING;
    }
  }

  @Override
  void respond(short p2, short length) {
    take(length);
    Idemix idemix = proof.idemix();
    short width = IdemixSizes.bytes((short) (kTildeBits() + 1));
    short secret = idemix.responses.extend(width, K_LENGTH);
    idemix.masks.read(Masks.K, K_BITS, (short) 0, a, K_LENGTH);
    Util.arrayCopyNonAtomic(a, (short) 0, message, secret, K_LENGTH);
    idemix.responses.complete(secret, K_LENGTH, width, Masks.K_TILDE, kTildeBits());
  }

  private void takeElement(short element, short length) {
    Status.requireLength(length, LENGTH);
    if (element == IdemixKey.N) {
      // The allocator spares the pages of an issuance only while it is selected.
      issuance.reselect();
      credential.holdKey(parts.allocator.allocateEvenly((short) (TABLE + 1)));
    }
    key.takeElement(element, length);
  }

  private void encrypt(short length) {
    short pages = credential.key();
    short attribute = take(length);
    credential.holdKey(pages);
    sha256.update(key.n(), (short) 0, LENGTH);
    sha256.update(key.page(G), (short) 0, LENGTH);
    sha256.doFinal(key.page(H), (short) 0, LENGTH, a, (short) 0);
    short fingerprint = Ram.COMMAND + RunningProof.ATTRIBUTE;
    Status.requireEqual(
        Util.arrayCompare(a, (short) 0, message, fingerprint, Ram.HASH_LENGTH),
        (short) 0,
        Status.BAD_VALUE);
    proof.recordQuestion(Ram.COMMAND);

    PowerProduct product = key.product;
    short table = pool.skip(pages, TABLE);
    key.select();
    product.writeTable(table, (short) 1);

    product.begin();
    key.includeMaskPower(key.page(H), (short) 0, Masks.K, K_BITS);
    ExtraPowers.includeAttribute(key, key.page(G), attribute);
    product.finish(table);
    proof.park(LENGTH);

    product.begin();
    key.includeMaskPower(key.page(H), (short) 0, Masks.K_TILDE, kTildeBits());
    proof.readMask(attribute, message, LENGTH);
    product.includePower(key.page(G), (short) 0);
    product.finish(table);
    proof.replyWithParked(LENGTH);
  }

  /** Checks attribute ‖ fingerprint, and returns the attribute. */
  private short take(short length) {
    Status.requireLength(length, (short) (RunningProof.ATTRIBUTE + Ram.HASH_LENGTH));
    // Only this much of the fingerprint names the masks.
    proof.moves.tag(K_HAT, (short) (RunningProof.CREDENTIAL + Masks.QUALIFIER_LENGTH));
    proof.qualify(length);
    return proof.askAbout(Ram.COMMAND);
  }

  private short kTildeBits() {
    return (short) (K_BITS + proof.sizes().slack);
  }
}
