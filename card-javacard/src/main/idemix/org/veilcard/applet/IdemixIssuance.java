package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The Recipient. Between its steps, the seed stands for v' and n2, {@link Ram#kept} holds the
 * context, and {@link Ram#challenge} the issuer's c'.
 */
final class IdemixIssuance extends IdemixPart {
  private static final short COMMIT = 0;
  private static final short TAKE_A = 1;
  private static final short TAKE_E = 2;
  private static final short TAKE_V = 3;

  private static final short NONCE_LENGTH = LastEntry.NONCE_LENGTH;

  private final PlainResponses responses;

  IdemixIssuance(Idemix scheme) {
    super(scheme);
    responses = scheme.responses;
  }

  /** Returns whether the credential is complete. */
  boolean step(Issuance course, short step, short length) {
    Status.requireLength(length, lengthOf(step));
    switch (step) {
      case COMMIT:
        commit();
        return false;
      case TAKE_A:
        key.checkElement();
        signature.write(signature.aOffset(), message, Ram.COMMAND, length);
        return false;
      case TAKE_E:
        takeE();
        return false;
      case TAKE_V:
        addBlinding();
        checkSignature(course);
        return false;
      default:
        checkIssuerProof();
        signature.read(signature.aOffset(), a, (short) 0, n);
        TripleProduct.divideByFactor(a, key.n(), n);
        signature.write(signature.aOffset(), a, (short) 0, n);
        return true;
    }
  }

  private short lengthOf(short step) {
    if (step == COMMIT) {
      return Ram.HASH_LENGTH + NONCE_LENGTH;
    }
    return step == TAKE_E ? (short) (sizes.e + Ram.HASH_LENGTH + signature.vHighLength()) : n;
  }

  /** U = S^v' R_0^s, U~ = S^v'~ R_0^s~, c = H(context, U, U~, n1). */
  private void commit() {
    Util.arrayCopyNonAtomic(message, Ram.COMMAND, kept, (short) 0, lengthOf(COMMIT));
    chooseSecret();
    masks.draw();
    key.select();

    beginU();
    key.finishCommitment();
    Util.arrayCopyNonAtomic(a, (short) 0, message, Ram.PARKING, n);

    beginUTilde();
    key.finishCommitment();
    Util.arrayCopyNonAtomic(message, Ram.PARKING, b, (short) 0, n);
    hashInput.ofCommitments(b, a, n);

    reply.add(b, (short) 0, n);
    reply.add(challenge, (short) 0, Ram.HASH_LENGTH);
    addNonce();
    responses.addForAttributes(PlainResponses.SECRET_KEY);
    responses.addForBlinding(Masks.V_PRIME, Masks.V_PRIME_TILDE);
  }

  /**
   * Gives the credential its s. An issuance under a malformed key can reveal s, and a card cannot
   * check a key. So only the user PIN binds a credential to the master secret, and the audit then
   * lists the key. Any other gets SHA-256(master secret ‖ fingerprint), which is of no use
   * elsewhere.
   */
  void chooseSecret() {
    byte[] definition = credential.definition();
    byte[] secret = persistent.masterSecret;
    if (session.hasAny(Session.USER)) {
      listKey(definition);
    } else {
      sha256.update(secret, (short) 0, Persistent.SECRET_LENGTH);
      secret = a;
      sha256.doFinal(definition, Definition.FINGERPRINT, Ram.HASH_LENGTH, secret, (short) 0);
      secret[0] &= 0x7F;
    }
    Util.arrayCopyNonAtomic(
        secret, (short) 0, definition, IdemixSignature.SECRET, Persistent.SECRET_LENGTH);
  }

  /** Lists the key of a definition for the audit, before the master secret is used under it. */
  private void listKey(byte[] definition) {
    short end = parts.traces.listEnd();
    for (short key = Traces.KEYS; key != end; key += Ram.HASH_LENGTH) {
      if (Util.arrayCompare(
              definition, Definition.FINGERPRINT, persistent.traces, key, Ram.HASH_LENGTH)
          == 0) {
        return;
      }
    }
    if (end != Traces.LAST_GUESS_WAS_WRONG) {
      Util.arrayCopy(definition, Definition.FINGERPRINT, persistent.traces, end, Ram.HASH_LENGTH);
    }
    parts.traces.count(Traces.KEY_COUNT);
  }

  /** Starts a product with S^v' R_0^s. */
  void beginU() {
    product.begin();
    key.includeLongPowerOfS(Masks.V_PRIME, sizes.blindingBits);
    key.includeSecretKeyPower();
  }

  /** Starts a product with S^v'~ R_0^s~. */
  void beginUTilde() {
    product.begin();
    key.includeLongPowerOfS(Masks.V_PRIME_TILDE, sizes.vPrimeTildeBits);
    key.includeMaskPower(key.r((short) 0), (short) 0, Masks.S_TILDE, sizes.mTildeBits);
  }

  /** Adds n2 to the reply. */
  void addNonce() {
    readNonce(a);
    reply.add(a, (short) 0, NONCE_LENGTH);
  }

  /** An even e would let the issuer mark A, and one out of range would show through e^. */
  private void takeE() {
    byte[] message = this.message;
    short gap = (short) (sizes.e - 1 - IdemixSizes.E_STAR);
    short eStar = (short) (Ram.COMMAND + 1 + gap);
    short cPrime = (short) (eStar + IdemixSizes.E_STAR);
    short vHigh = (short) (cPrime + Ram.HASH_LENGTH);
    boolean inRange =
        message[Ram.COMMAND] == IdemixSizes.TOP_BIT
            && Bytes.leadingZeros(message, (short) (Ram.COMMAND + 1), gap) == gap
            && message[eStar] >= 0;
    Status.requireValid(inRange && (message[(short) (cPrime - 1)] & 1) != 0);
    Status.requireValid((short) (message[vHigh] & 0xFF) < IdemixSizes.TOP_BIT);

    signature.write(signature.eStarOffset(), message, eStar, IdemixSizes.E_STAR);
    signature.write(signature.vHighOffset(), message, vHigh, signature.vHighLength());
    Util.arrayCopyNonAtomic(message, cPrime, challenge, (short) 0, Ram.HASH_LENGTH);
  }

  /** v = v' + v''. */
  private void addBlinding() {
    short n = this.n;
    short high = signature.vHighLength();
    masks.read(Masks.V_PRIME, sizes.blindingBits, (short) 0, a, n);
    short carry = Bytes.add(a, (short) 0, message, Ram.COMMAND, n, (short) 0);
    signature.write(signature.vLowOffset(), a, (short) 0, n);

    masks.read(Masks.V_PRIME, sizes.blindingBits, n, a, n);
    signature.read(signature.vHighOffset(), b, (short) 0, high);
    Bytes.add(b, (short) 0, a, (short) (n - high), high, carry);
    signature.write(signature.vHighOffset(), b, (short) 0, high);
  }

  /** Z = A^e · S^v · R_0^s · product of R_i^m_i. Leaves Q = A^e in the parking. */
  private void checkSignature(Issuance course) {
    short carried = course.carried();
    byte[] message = this.message;
    short n = this.n;
    key.select();
    product.begin();

    signature.read(signature.aOffset(), a, (short) 0, n);
    message[key.clearExponent(sizes.e)] = IdemixSizes.TOP_BIT;
    short eStar = (short) (n - IdemixSizes.E_STAR);
    signature.read(signature.eStarOffset(), message, eStar, IdemixSizes.E_STAR);
    product.includePower(a, (short) 0);
    Util.arrayCopyNonAtomic(a, (short) 0, message, Ram.PARKING, n);

    signature.read(signature.vLowOffset(), message, (short) 0, n);
    byte topOfLow = key.splitLow();
    product.includePower(key.s(), (short) 0);
    short high = signature.vHighLength();
    signature.read(signature.vHighOffset(), message, key.clearExponent(high), high);
    key.splitHigh(topOfLow);
    product.includePower(key.sHigh(), (short) 0);

    key.includeSecretKeyPower();
    for (short attribute = 1; attribute <= credential.count(); attribute++) {
      if ((carried & (short) (1 << attribute)) != 0) {
        course.compound.includeCarriedPower(attribute);
      } else {
        signature.readAttribute(attribute, message, key.clearExponent(Credential.NUMBER_LENGTH));
        product.includePublicPower(key.r(attribute), (short) 0);
      }
    }
    key.finishProduct();
    Status.requireEqual(Bytes.differences(a, key.z(), n), (short) 0, Status.BAD_SIGNATURE);
  }

  /** c' = H(context, Q, A, n2, A^c' · Q^s_e). */
  private void checkIssuerProof() {
    byte[] message = this.message;
    short n = this.n;
    Status.requireValid(key.commandIsBelowModulus());
    key.select();
    product.begin();

    Util.arrayCopyNonAtomic(message, Ram.COMMAND, message, (short) 0, n);
    product.includePublicPower(message, Ram.PARKING);
    signature.read(signature.aOffset(), c, (short) 0, n);
    short offset = key.clearExponent(Ram.HASH_LENGTH);
    Util.arrayCopyNonAtomic(challenge, (short) 0, message, offset, Ram.HASH_LENGTH);
    product.includePublicPower(c, (short) 0);
    key.finishProduct();

    // Q is taken from the parking before the hash input grows over it.
    short end = hashInput.add(hashInput.begin((byte) 5), message, Ram.PARKING, n);
    signature.read(signature.aOffset(), b, (short) 0, n);
    end = hashInput.add(end, b, (short) 0, n);
    readNonce(b);
    end = hashInput.add(end, b, (short) 0, NONCE_LENGTH);
    hashInput.finish(hashInput.add(end, a, (short) 0, n), b);
    Status.requireEqual(
        Bytes.differences(b, challenge, Ram.HASH_LENGTH), (short) 0, Status.BAD_SIGNATURE);
  }

  private void readNonce(byte[] target) {
    masks.read(Masks.NONCE, (short) (8 * NONCE_LENGTH), (short) 0, target, NONCE_LENGTH);
  }
}
