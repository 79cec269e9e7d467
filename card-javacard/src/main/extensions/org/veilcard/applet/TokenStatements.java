package org.veilcard.applet;

import javacard.framework.Util;

/**
 * A showing with a pseudonym on the Device's key, or commitments to hidden attributes (U-Prove 1.1,
 * section 2.6).
 *
 * <p>Their elements go into the challenge and then into the reply, and RAM cannot hold them. So
 * they are built in free pages, which no root ever reaches and no other command runs beside:
 *
 * <pre>
 * [P_s ‖ a_p] ‖ for each commitment c~ ‖ a~ ‖ r~ ‖ for each commitment o
 * </pre>
 *
 * <p>Until the challenge is fixed, w~ lies in the place of r~. The openings o are not sent, and are
 * erased once they have served.
 */
final class TokenStatements extends TokenPart {
  // In kept, as shorts: the record, the length of its part of the reply, and how much of that left.
  private static final short RECORD = TokenShowing.KEPT_LENGTH;
  private static final short LENGTH = RECORD + 2;
  private static final short SENT = LENGTH + 2;

  // Scalars in the message buffer. The third is free once the challenge is fixed.
  private static final short FIRST = Ram.NUMBER_LENGTH;
  private static final short SECOND = FIRST + Scalars.LENGTH;
  private static final short THIRD = SECOND + Scalars.LENGTH;

  /** Where the challenge data wait, clear of those two and of the masks. */
  static final short CHALLENGE_DATA = THIRD;

  private final DeviceKey device;
  private final TokenShowing showing;
  private final TokenChallenge hashInput;

  /** The lengths of P_s ‖ a_p and of c~ ‖ a~ ‖ r~. */
  private final short pseudonymLength;

  private final short commitmentLength;

  TokenStatements(UProve scheme, DeviceKey device) {
    super(scheme);
    this.device = device;
    showing = scheme.showing;
    hashInput = showing.hashInput;
    pseudonymLength = (short) (elementLength + Ram.HASH_LENGTH);
    commitmentLength = (short) (pseudonymLength + Scalars.LENGTH);
  }

  /**
   * As {@link CardScheme#beginShowing} for an unprepared token.
   *
   * @param withPseudonym whether there is one, in which case its base is in a
   * @param committed a mask of hidden attributes
   */
  void begin(short token, boolean withPseudonym, short committed) {
    short count = (short) (credential.count() - credential.hiddenCount(committed));
    short first = withPseudonym ? pseudonymLength : 0;
    short end = (short) (first + count * commitmentLength);
    short pages = Pool.pagesFor((short) (end + count * Scalars.LENGTH));
    short disclosedCount = showing.start();
    Util.setShort(kept, RECORD, parts.allocator.allocateEvenly(pages));
    Util.setShort(kept, LENGTH, end);

    showing.drawMasks();
    if (withPseudonym) {
      makePseudonym();
    }
    makeCommitments(committed, first, end);
    showing.commit(token);

    short hashed = hashInput.layOut(CHALLENGE_DATA, disclosedCount);
    sha256.update(message, (short) 0, hashed);
    absorbCommitments(committed, count, first, end);
    absorbPseudonym(withPseudonym);
    hashInput.fix(hashed, hashed);

    respondForOpenings(first, end);
    showing.respondAtOnce(token);
  }

  /** Adds as much as fits to the reply, and returns whether that was all. */
  boolean continueReply() {
    short unsent = unsentLength();
    if (unsent == 0) {
      return true;
    }
    short sent = Util.getShort(kept, SENT);
    short length = Bytes.min(unsent, reply.room());
    pool.read(record(), sent, message, reply.extend(length), length);
    Util.setShort(kept, SENT, (short) (sent + length));
    return length == unsent;
  }

  short unsentLength() {
    return (short) (Util.getShort(kept, LENGTH) - Util.getShort(kept, SENT));
  }

  /** P_s = g_s^x_d and a_p = H(g_s^w_d). The base waits in the place of P_s. */
  private void makePseudonym() {
    pool.write(record(), (short) 0, a, (short) 0, elementLength);
    group.raise(TokenShowing.LAST_MASK);
    group.digest(hash, FIRST);
    store(FIRST, elementLength);

    pool.read(record(), (short) 0, a, (short) 0, elementLength);
    device.copyTo(FIRST);
    group.raise(FIRST);
    pool.write(record(), (short) 0, a, (short) 0, elementLength);
  }

  private void makeCommitments(short committed, short place, short opening) {
    short hidden = credential.hidden();
    short mask = showing.firstMask();
    for (short attribute = 1; attribute <= Definition.MOST_ATTRIBUTES; attribute++) {
      mask += (short) (((hidden >> attribute) & 1) * Scalars.LENGTH);
      if (((committed >> attribute) & 1) != 0) {
        commitToValue(attribute, place, opening);
        commitToMask(mask, place);
        place += commitmentLength;
        opening += Scalars.LENGTH;
      }
    }
  }

  /**
   * c~ = g^x_i g_1^o, as g_1^o g^-o g^(x_i + o). An attribute may be 0 or 1, which the engines
   * refuse, or short, which they may show in their time.
   */
  private void commitToValue(short attribute, short place, short opening) {
    byte[] message = this.message;
    scalars.draw(message, FIRST);
    store(FIRST, opening);
    short number = Credential.numberOffset(attribute);
    pool.read(credential.record(), number, message, SECOND, Scalars.LENGTH);
    scalars.add(message, SECOND, message, FIRST);

    group.begin();
    key.includePower((short) 1, FIRST);
    scalars.negate(message, FIRST);
    group.includePower(group.generator, (short) 0, FIRST);
    group.includePower(group.generator, (short) 0, SECOND);
    key.finishProduct();
    pool.write(record(), place, a, (short) 0, elementLength);
  }

  /** a~ = H(g^w_i g_1^w~). */
  private void commitToMask(short mask, short place) {
    scalars.draw(message, SECOND);
    group.begin();
    group.includePower(group.generator, (short) 0, mask);
    key.includePower((short) 1, SECOND);
    key.finishProduct();
    group.digest(hash, FIRST);
    place += elementLength;
    pool.write(record(), place, message, FIRST, (short) (THIRD - FIRST));
  }

  /** Hashes [C], [c~_i] and [a~_i]. */
  private void absorbCommitments(short committed, short count, short first, short end) {
    hash.addIndex(count);
    for (short attribute = 1; attribute <= Definition.MOST_ATTRIBUTES; attribute++) {
      if (((committed >> attribute) & 1) != 0) {
        hash.addIndex(attribute);
      }
    }
    hash.addIndex(count);
    for (short place = first; place < end; place += commitmentLength) {
      group.absorbStored(hash, record(), place);
    }
    hash.addIndex(count);
    for (short place = first; place < end; place += commitmentLength) {
      absorbDigest(place);
    }
  }

  /** Hashes p, a_p and P_s. The index is 0 both for the Device's key and for no pseudonym. */
  private void absorbPseudonym(boolean withPseudonym) {
    hash.addIndex((short) 0);
    if (withPseudonym) {
      absorbDigest((short) 0);
      group.absorbStored(hash, record(), (short) 0);
    } else {
      hash.addIndex((short) 0);
      hash.addIndex((short) 0);
    }
  }

  /** Hashes the digest that follows the element at this place. */
  private void absorbDigest(short place) {
    pool.read(record(), (short) (place + elementLength), a, (short) 0, Ram.HASH_LENGTH);
    hash.addOctets(a, (short) 0, Ram.HASH_LENGTH);
  }

  /** r~ = w~ - c·o. */
  private void respondForOpenings(short first, short end) {
    byte[] message = this.message;
    short opening = end;
    for (short place = first; place < end; place += commitmentLength) {
      short response = (short) (place + pseudonymLength);
      pool.read(record(), opening, message, FIRST, Scalars.LENGTH);
      pool.read(record(), response, message, THIRD, Scalars.LENGTH);
      route.storeAttribute(FIRST);
      route.respondAtOnce(FIRST, THIRD);
      store(THIRD, response);
      Bytes.clear(message, FIRST, TokenResponses.SECRET_LENGTH);
      store(FIRST, opening);
      opening += Scalars.LENGTH;
    }
  }

  /** Writes 32 bytes of the message buffer into the record. */
  private void store(short offset, short place) {
    pool.write(record(), place, message, offset, Scalars.LENGTH);
  }

  private short record() {
    return Util.getShort(kept, RECORD);
  }
}
