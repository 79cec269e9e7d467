package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The disclosure proof. A prepared showing has a page for A' and one for Z~. Sealed masks follow on
 * a chip that multiplies by cubes, and just the seed on any other.
 */
final class IdemixShowing extends IdemixPart {
  // Pages of a prepared showing.
  private static final short A_PRIME = 0;
  private static final short Z_TILDE = 1;
  private static final short MASKS = 2;

  // The reply's progress: the attributes still to answer for, and how many have been.
  private static final short UNANSWERED = 0;
  private static final short ANSWERED = 1;

  private final PlainResponses plain;
  private final SealedResponses sealed;
  private final short[] progress = Ram.shorts((short) 2);

  IdemixShowing(Idemix scheme) {
    super(scheme);
    plain = scheme.responses;

    sealed = new SealedResponses(scheme);
  }

  short preparedPages(short hiddenCount) {
    return (short) (MASKS + (seals() ? Pool.pagesFor(sealed.length(hiddenCount)) : 1));
  }

  void prepare(short record) {
    masks.draw();
    if (seals()) {
      sealed.seal(pool.skip(record, MASKS));
    } else {
      pool.write(pool.skip(record, MASKS), (short) 0, a, (short) 0, Masks.SEED_LENGTH);
    }
    commit(IdemixSizes.NO_HANDLE);
    pool.write(pool.skip(record, A_PRIME), (short) 0, b, (short) 0, n);
    pool.write(pool.skip(record, Z_TILDE), (short) 0, a, (short) 0, n);
  }

  /** c = H(context, A', Z~, nonce). Leaves A' in b. */
  void begin(short record, boolean prepared, short challengeData) {
    Util.arrayCopyNonAtomic(
        message, challengeData, kept, (short) 0, CardScheme.GATE_CHALLENGE_LENGTH);
    byte[] zTilde = a;
    if (prepared) {
      pool.read(record, (short) 0, b, (short) 0, n);
      zTilde = pool.page(record, Z_TILDE);
    } else {
      masks.draw();
      commit(IdemixSizes.NO_HANDLE);
    }
    hashInput.ofCommitments(b, zTilde, n);
    progress[ANSWERED] = 0;
  }

  /**
   * Everything up to the secret key's response fits the first segment; the rest goes as it fits.
   */
  boolean continueReply(short record, boolean prepared) {
    short[] progress = this.progress;
    boolean isSealed = prepared && persistent.hasRoute(Persistent.CUBED_PRODUCTS);
    record = pool.skip(record, MASKS);
    if (progress[ANSWERED] == 0) {
      addHead(record, prepared, isSealed);
      progress[ANSWERED] = 1;
      progress[UNANSWERED] = credential.hidden();
    }

    // x & (x - 1) takes the lowest attribute out of x.
    short room = reply.room();
    short width = sizes.mHat;
    short count = 0;
    short later = progress[UNANSWERED];
    for (; later != 0 && room >= width; later &= (short) (later - 1)) {
      room -= width;
      count++;
    }
    if (count != 0) {
      short now = (short) (progress[UNANSWERED] ^ later);
      if (isSealed) {
        sealed.addForAttributes(record, now, count, progress[ANSWERED]);
      } else {
        plain.addForAttributes(now);
      }
      progress[UNANSWERED] = later;
      progress[ANSWERED] += count;
    }

    // w^ is wider than m^, so it never overtakes one that did not fit.
    if (room < sizes.vHat) {
      return false;
    }
    if (isSealed) {
      sealed.addForW(record, progress[ANSWERED]);
    } else {
      plain.addForW();
    }
    return true;
  }

  short unsentLength() {
    short length = sizes.vHat;
    for (short later = progress[UNANSWERED]; later != 0; later &= (short) (later - 1)) {
      length += sizes.mHat;
    }
    return length;
  }

  private void addHead(short record, boolean prepared, boolean isSealed) {
    byte[] message = this.message;
    short offset = reply.extend((short) (n + Ram.HASH_LENGTH + 1));
    offset = Util.arrayCopyNonAtomic(b, (short) 0, message, offset, n);
    offset = Util.arrayCopyNonAtomic(challenge, (short) 0, message, offset, Ram.HASH_LENGTH);
    if (isSealed) {
      message[offset] = CardScheme.FORM_PREPARED | CardScheme.FORM_OFFSETS;
      sealed.addForEAndSecretKey(record);
    } else {
      message[offset] = prepared ? CardScheme.FORM_PREPARED : 0;
      if (prepared) {
        pool.read(record, (short) 0, a, (short) 0, Masks.SEED_LENGTH);
        masks.resume();
      }
      plain.addForE();
      plain.addForAttributes(PlainResponses.SECRET_KEY);
    }
  }

  /** Leaves A' = A·S^r_A in b, and Z~ = A'^e~ · S^v~ · product of hidden R_i^m_i~ in a. */
  void commit(short handle) {
    key.select();

    // Three factors, of which the stored A / 24 cancels the stray 24.
    product.begin();
    signature.read(signature.aOffset(), product.next(), (short) 0, n);
    product.include();
    key.includeLongPowerOfS(Masks.BLINDING, sizes.blindingBits);
    Util.arrayCopyNonAtomic(a, (short) 0, message, Ram.PARKING, n);

    product.begin();
    key.includeMaskPower(message, Ram.PARKING, Masks.E_TILDE, sizes.eTildeBits);
    key.includeLongPowerOfS(Masks.V_TILDE, sizes.vTildeBits);
    for (short attribute = 0; attribute <= credential.count(); attribute++) {
      if ((credential.disclosed() & (short) (1 << attribute)) == 0) {
        short bits = sizes.maskBits(attribute, handle);
        key.includeMaskPower(key.r(attribute), (short) 0, Masks.ofAttribute(attribute), bits);
      }
    }
    key.finishProduct();
    Util.arrayCopyNonAtomic(message, Ram.PARKING, b, (short) 0, n);
  }

  private boolean seals() {
    return persistent.hasRoute(Persistent.CUBED_PRODUCTS);
  }
}
