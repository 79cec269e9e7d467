package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The handle x has a witness u with u^x = nu, as Camenisch and Lysyanskaya prove it. With G = R_0
 * and H = S:
 *
 * <pre>
 * C_r = G^r_2 H^r_3      T_3' = C_r^x~ G^¬beta~ H^¬delta~      beta = x·r_2
 * C_u = u·H^r_2          T_2' = C_u^x~ H^¬beta~                delta = x·r_3
 * T_1 = G^r_2~ H^r_3~
 * </pre>
 */
final class Unrevoked extends Statement {
  // Parts of the commitment, which are the rows above.
  private static final byte WITH_C_R = 0;
  private static final byte WITH_C_U = 1;
  private static final byte T_1 = 2;

  // Parts of the response.
  private static final byte BLINDINGS = 0;
  private static final byte PRODUCTS = 1;

  private static final short NU_HASH = Ram.COMMAND + RunningProof.CREDENTIAL;
  private static final short C_TIMES_X = Ram.HASH_LENGTH + Witness.HANDLE_LENGTH;
  private static final short NOT_BETA = Masks.BETA_TILDE | Masks.COMPLEMENT;
  private static final short NOT_DELTA = Masks.DELTA_TILDE | Masks.COMPLEMENT;

  private final Witness witness;

  Unrevoked(RunningProof proof) {
    super(proof);
    witness = proof.witness;
  }

  @Override
  void commit(short p2, short length) {
    Status.requireLength(length, (short) (RunningProof.CREDENTIAL + Ram.HASH_LENGTH + 1));
    short handle = selectWitness();
    byte[] header = witness.page(Witness.HEADER);
    Status.requireEqual(
        Util.arrayCompare(header, (short) 0, message, NU_HASH, Ram.HASH_LENGTH),
        (short) 0,
        Status.NO_WITNESS);
    byte part = takePart(length, T_1);

    IdemixSizes sizes = proof.sizes();
    IdemixKey key = proof.key();
    key.select();
    key.product.begin();
    if (part == T_1) {
      finishWithGAndH(Masks.R2_TILDE, Masks.R3_TILDE, sizes.vPrimeTildeBits);
      proof.absorb(a, (short) 0, sizes.n);
      reply.add(a, (short) 0, sizes.n);
      return;
    }

    if (part == WITH_C_R) {
      finishWithGAndH(Masks.R2, Masks.R3, sizes.blindingBits);
    } else {
      key.product.includeCopy(witness.page(Witness.U), (short) 0);
      key.includeLongPowerOfS(Masks.R2, sizes.blindingBits);
    }
    proof.park(sizes.n);

    key.product.begin();
    key.includeMaskPower(
        message, Ram.PARKING, Masks.ofAttribute(handle), sizes.maskBits(handle, handle));
    if (part == WITH_C_U) {
      key.includeLongPowerOfS(NOT_BETA, productMaskBits());
      key.finishCommitment();
    } else {
      finishWithGAndH(NOT_BETA, NOT_DELTA, productMaskBits());
    }
    proof.replyWithBoth(sizes.n);
  }

  @Override
  void respond(short p2, short length) {
    Status.requireLength(length, (short) (RunningProof.CREDENTIAL + 1));
    short handle = selectWitness();
    if (takePart(length, PRODUCTS) == BLINDINGS) {
      PlainResponses responses = proof.responses();
      responses.addForBlinding(Masks.R2, Masks.R2_TILDE);
      responses.addForBlinding(Masks.R3, Masks.R3_TILDE);
    } else {
      // (c·x)·r takes one long multiplication, where c·(x·r) takes two.
      witness.readHandle(handle, message, Ram.COMMAND);
      proof
          .responses()
          .multiplier
          .multiply(Ram.COMMAND, Witness.HANDLE_LENGTH, challenge, Ram.HASH_LENGTH);
      Util.arrayCopyNonAtomic(message, Ram.COMMAND, kept, (short) 0, C_TIMES_X);
      addForProduct(Masks.R2, Masks.BETA_TILDE);
      addForProduct(Masks.R3, Masks.DELTA_TILDE);
    }
  }

  /** Returns the index of the handle. */
  private short selectWitness() {
    proof.selectCredential(Ram.COMMAND);
    // Which accumulator a card is at could identify it.
    proof.requireUserPin();
    short handle = witness.handle();
    Status.require(handle != IdemixSizes.NO_HANDLE, Status.NO_WITNESS);
    return handle;
  }

  private byte takePart(short length, byte last) {
    byte part = message[(short) (Ram.COMMAND + length - 1)];
    Status.requireValid(part >= 0 && part <= last);
    proof.moves.mark(credential.slot(), (short) (MoveList.FIRST_WITNESS_PART + part));
    return part;
  }

  private void finishWithGAndH(short ofG, short ofH, short bits) {
    IdemixKey key = proof.key();
    Idemix idemix = proof.idemix();
    short n = idemix.sizes.n;
    idemix.masks.read(ofG, bits, (short) 0, message, n);
    byte topOfLow = key.splitLow();
    key.product.includePower(key.r((short) 0), (short) 0);
    idemix.masks.read(ofG, bits, n, message, n);
    key.splitHigh(topOfLow);
    key.product.includePower(witness.page(Witness.HIGH_BASE), (short) 0);
    key.includeLongPowerOfS(ofH, bits);
    key.finishCommitment();
  }

  /** Adds the response for a blinding times the handle, with c·x in {@link Ram#kept}. */
  private void addForProduct(short blinding, short mask) {
    IdemixSizes sizes = proof.sizes();
    PlainResponses responses = proof.responses();
    short width = (short) (sizes.vPrimeHat + Witness.HANDLE_LENGTH);
    short start = reply.end();
    short secret = responses.extend(width, (short) (sizes.blinding + Witness.HANDLE_LENGTH));
    responses.putMask(blinding, sizes.blindingBits, secret, sizes.blinding);
    responses.multiplier.multiply(secret, sizes.blinding, kept, C_TIMES_X);
    responses.addMask((short) 1, mask, productMaskBits(), start, width);
  }

  private short productMaskBits() {
    return (short) (proof.sizes().vPrimeTildeBits + 8 * Witness.HANDLE_LENGTH);
  }
}
