package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The disclosure proof. A prepared showing is its responses' part, then Z~, then A'. That part is
 * sealed masks on a chip that multiplies by cubes, and just the seed on any other.
 */
final class IdemixShowing {
  private static final short NEXT_ATTRIBUTE = 0;
  private static final short RANK = 1;

  /** NEXT_ATTRIBUTE before the first bytes of the reply. */
  private static final short AT_START = -1;

  private final Parts parts;
  private final Masks masks;
  private final IdemixSizes sizes;
  private final IdemixKey key;
  private final IdemixSignature signature;
  private final Challenge challenge;
  private final PlainResponses plain;
  private final SealedResponses sealed;
  private final short[] progress = Ram.shorts((short) 2);

  IdemixShowing(
      Parts parts,
      Masks masks,
      IdemixSizes sizes,
      IdemixKey key,
      IdemixSignature signature,
      PlainResponses plain) {
    this.parts = parts;
    this.masks = masks;
    this.sizes = sizes;
    this.key = key;
    this.signature = signature;
    this.plain = plain;
    challenge = new Challenge(parts);
    sealed = new SealedResponses(parts, masks, sizes, signature, plain);
  }

  short preparedPages(short hiddenCount) {
    return Pool.pagesFor((short) (commitmentsOffset(hiddenCount) + 2 * sizes.n));
  }

  void prepare(short record) {
    Ram ram = parts.ram;
    masks.draw();
    if (seals()) {
      sealed.seal(record);
    } else {
      parts.pool.write(record, (short) 0, ram.a, (short) 0, Masks.SEED_LENGTH);
    }
    commit();
    short offset = commitmentsOffset(hiddenCount());
    parts.pool.write(record, offset, ram.a, (short) 0, sizes.n);
    parts.pool.write(record, (short) (offset + sizes.n), ram.b, (short) 0, sizes.n);
  }

  /** c = H(context, A', Z~, nonce). Leaves A' in b. */
  void begin(short record, boolean prepared, short challengeData) {
    Ram ram = parts.ram;
    Util.arrayCopyNonAtomic(
        ram.message, challengeData, ram.kept, (short) 0, Scheme.GATE_CHALLENGE_LENGTH);
    if (prepared) {
      if (!seals()) {
        parts.pool.read(record, (short) 0, ram.a, (short) 0, Masks.SEED_LENGTH);
        masks.resume();
      }
      short offset = commitmentsOffset(hiddenCount());
      parts.pool.read(record, offset, ram.a, (short) 0, sizes.n);
      parts.pool.read(record, (short) (offset + sizes.n), ram.b, (short) 0, sizes.n);
    } else {
      masks.draw();
      commit();
    }
    challenge.ofCommitments(sizes.n);
    progress[NEXT_ATTRIBUTE] = AT_START;
  }

  /** A' ‖ c ‖ form ‖ e^ always fit the first segment; m^ and w^ follow as there is room. */
  boolean continueReply(short record, boolean prepared) {
    Reply reply = parts.reply;
    boolean isSealed = prepared && seals();
    short attribute = progress[NEXT_ATTRIBUTE];
    short rank = progress[RANK];
    if (attribute == AT_START) {
      addHead(record, prepared, isSealed);
      attribute = 0;
      rank = 0;
    }

    short count = parts.credential.count();
    short disclosed = parts.credential.disclosed();
    for (; attribute <= count; attribute++) {
      if ((disclosed & (short) (1 << attribute)) != 0) {
        continue;
      }
      if (reply.room() < sizes.mHat) {
        break;
      }
      if (isSealed) {
        sealed.addForAttribute(record, attribute, rank);
      } else {
        plain.addForAttribute(attribute);
      }
      rank++;
    }

    // w^ is wider than m^, so it never overtakes one that did not fit.
    if (reply.room() < sizes.vHat) {
      progress[NEXT_ATTRIBUTE] = attribute;
      progress[RANK] = rank;
      return false;
    }
    if (isSealed) {
      sealed.addForW(record, rank);
    } else {
      plain.addForW();
    }
    return true;
  }

  private void addHead(short record, boolean prepared, boolean isSealed) {
    Reply reply = parts.reply;
    reply.add(parts.ram.b, (short) 0, sizes.n);
    reply.add(parts.ram.challenge, (short) 0, Ram.HASH_LENGTH);
    if (isSealed) {
      reply.addByte((byte) (Scheme.FORM_PREPARED | Scheme.FORM_OFFSETS));
      sealed.addForE(record);
    } else {
      reply.addByte(prepared ? Scheme.FORM_PREPARED : 0);
      plain.addForE();
    }
  }

  /** Leaves A' = A·S^r_A in b, and Z~ = A'^e~ · S^v~ · product of hidden R_i^m_i~ in a. */
  private void commit() {
    Ram ram = parts.ram;
    PowerProduct product = key.product;
    key.select();

    // Three factors, of which the stored A / 24 cancels the stray 24.
    product.begin();
    signature.read(signature.aOffset(), product.next(), (short) 0, sizes.n);
    product.include();
    key.includeLongPowerOfS(Masks.BLINDING, sizes.blindingBits);
    Util.arrayCopyNonAtomic(ram.a, (short) 0, ram.message, Ram.PARKING, sizes.n);

    product.begin();
    key.includeMaskPower(ram.message, Ram.PARKING, Masks.E_TILDE, sizes.eTildeBits);
    key.includeLongPowerOfS(Masks.V_TILDE, sizes.vTildeBits);
    for (short attribute = 0; attribute <= parts.credential.count(); attribute++) {
      if ((parts.credential.disclosed() & (short) (1 << attribute)) == 0) {
        byte variable = (byte) (Masks.ATTRIBUTE + attribute);
        key.includeMaskPower(key.r(attribute), (short) 0, variable, sizes.mTildeBits);
      }
    }
    key.finishProduct();
    Util.arrayCopyNonAtomic(ram.message, Ram.PARKING, ram.b, (short) 0, sizes.n);
  }

  private boolean seals() {
    return parts.persistent.hasRoute(Persistent.CUBED_PRODUCTS);
  }

  private short hiddenCount() {
    return parts.credential.hiddenCount(parts.credential.disclosed());
  }

  private short commitmentsOffset(short hiddenCount) {
    return seals() ? sealed.length(hiddenCount) : Masks.SEED_LENGTH;
  }
}
