package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The Recipient. Between its steps, the seed stands for v' and n2, {@link Ram#kept} holds the
 * context, and {@link Ram#challenge} the issuer's c'.
 */
final class IdemixIssuance extends Component {
  private static final short COMMIT = 0;
  private static final short TAKE_A = 1;
  private static final short TAKE_E = 2;
  private static final short TAKE_V = 3;

  private static final short NONCE_LENGTH = LastEntry.NONCE_LENGTH;

  private final Masks masks;
  private final IdemixSizes sizes;
  private final IdemixKey key;
  private final IdemixSignature signature;
  private final PlainResponses responses;
  private final DerChallenge challenge;

  IdemixIssuance(
      Parts parts,
      Masks masks,
      IdemixSizes sizes,
      IdemixKey key,
      IdemixSignature signature,
      PlainResponses responses) {
    super(parts);
    this.masks = masks;
    this.sizes = sizes;
    this.key = key;
    this.signature = signature;
    this.responses = responses;
    challenge = new DerChallenge(parts);
  }

  /** Returns whether the credential is complete. The values in {@code carried} are secret. */
  boolean step(short step, short length, short carried) {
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
        checkSignature(carried);
        return false;
      default:
        checkIssuerProof();
        signature.read(signature.aOffset(), a, (short) 0, sizes.n);
        TripleProduct.divideByFactor(a, key.n(), sizes.n);
        signature.write(signature.aOffset(), a, (short) 0, sizes.n);
        return true;
    }
  }

  private short lengthOf(short step) {
    if (step == COMMIT) {
      return Ram.HASH_LENGTH + NONCE_LENGTH;
    }
    return step == TAKE_E ? (short) (sizes.e + Ram.HASH_LENGTH + signature.vHighLength()) : sizes.n;
  }

  /** U = S^v' R_0^s, U~ = S^v'~ R_0^s~, c = H(context, U, U~, n1). */
  private void commit() {
    Util.arrayCopyNonAtomic(message, Ram.COMMAND, kept, (short) 0, lengthOf(COMMIT));
    chooseSecret();
    masks.draw();
    key.select();

    beginU();
    key.finishCommitment();
    Util.arrayCopyNonAtomic(a, (short) 0, message, Ram.PARKING, sizes.n);

    beginUTilde();
    key.finishCommitment();
    Util.arrayCopyNonAtomic(message, Ram.PARKING, b, (short) 0, sizes.n);
    challenge.ofCommitments(b, a, sizes.n);

    reply.add(b, (short) 0, sizes.n);
    reply.add(ram.challenge, (short) 0, Ram.HASH_LENGTH);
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
      parts.traces.addKey(definition);
    } else {
      sha256.update(secret, (short) 0, Persistent.SECRET_LENGTH);
      secret = a;
      sha256.doFinal(definition, Definition.FINGERPRINT, Ram.HASH_LENGTH, secret, (short) 0);
      secret[0] &= 0x7F;
    }
    Util.arrayCopyNonAtomic(
        secret, (short) 0, definition, IdemixSignature.SECRET, Persistent.SECRET_LENGTH);
  }

  /** Starts a product with S^v' R_0^s. */
  void beginU() {
    key.product.begin();
    key.includeLongPowerOfS(Masks.V_PRIME, sizes.blindingBits);
    key.includeSecretKeyPower();
  }

  /** Starts a product with S^v'~ R_0^s~. */
  void beginUTilde() {
    key.product.begin();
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
    Status.require(inRange && (message[(short) (cPrime - 1)] & 1) != 0, Status.BAD_VALUE);
    Status.require((short) (message[vHigh] & 0xFF) < IdemixSizes.TOP_BIT, Status.BAD_VALUE);

    signature.write(signature.eStarOffset(), message, eStar, IdemixSizes.E_STAR);
    signature.write(signature.vHighOffset(), message, vHigh, signature.vHighLength());
    Util.arrayCopyNonAtomic(message, cPrime, ram.challenge, (short) 0, Ram.HASH_LENGTH);
  }

  /** v = v' + v''. */
  private void addBlinding() {
    short n = sizes.n;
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
  private void checkSignature(short carried) {
    PowerProduct product = key.product;
    byte[] message = this.message;
    short n = sizes.n;
    key.select();
    product.begin();

    signature.read(signature.aOffset(), a, (short) 0, n);
    message[key.clearExponent(sizes.e)] = IdemixSizes.TOP_BIT;
    short eStar = (short) (n - IdemixSizes.E_STAR);
    signature.read(signature.eStarOffset(), message, eStar, IdemixSizes.E_STAR);
    product.includePower(a, (short) 0);
    Util.arrayCopyNonAtomic(a, (short) 0, message, Ram.PARKING, n);

    signature.read(signature.vLowOffset(), message, (short) 0, n);
    byte topOfLow = key.includeLowPower(key.s());
    short high = signature.vHighLength();
    signature.read(signature.vHighOffset(), message, key.clearExponent(high), high);
    key.includeHighPower(key.sHigh(), topOfLow);

    key.includeSecretKeyPower();
    for (short attribute = 1; attribute <= credential.count(); attribute++) {
      if ((carried & (short) (1 << attribute)) != 0) {
        key.includeAttributePower(key.r(attribute), attribute);
      } else {
        signature.readAttribute(attribute, message, key.clearExponent(Credential.NUMBER_LENGTH));
        product.includePublicPower(key.r(attribute), (short) 0);
      }
    }
    key.finishProduct();
    Status.require(Bytes.differences(a, key.z(), n) == 0, Status.BAD_SIGNATURE);
  }

  /** c' = H(context, Q, A, n2, A^c' · Q^s_e). */
  private void checkIssuerProof() {
    PowerProduct product = key.product;
    byte[] message = this.message;
    short n = sizes.n;
    Status.require(key.commandIsBelowModulus(), Status.BAD_VALUE);
    key.select();
    product.begin();

    Util.arrayCopyNonAtomic(message, Ram.COMMAND, message, (short) 0, n);
    product.includePublicPower(message, Ram.PARKING);
    signature.read(signature.aOffset(), c, (short) 0, n);
    short offset = key.clearExponent(Ram.HASH_LENGTH);
    Util.arrayCopyNonAtomic(ram.challenge, (short) 0, message, offset, Ram.HASH_LENGTH);
    product.includePublicPower(c, (short) 0);
    key.finishProduct();

    // Q is taken from the parking before the hash input grows over it.
    short end = challenge.add(challenge.begin((byte) 5), message, Ram.PARKING, n);
    signature.read(signature.aOffset(), b, (short) 0, n);
    end = challenge.add(end, b, (short) 0, n);
    readNonce(b);
    end = challenge.add(end, b, (short) 0, NONCE_LENGTH);
    challenge.finish(challenge.add(end, a, (short) 0, n), b);
    Status.require(Bytes.differences(b, ram.challenge, Ram.HASH_LENGTH) == 0, Status.BAD_SIGNATURE);
  }

  private void readNonce(byte[] target) {
    masks.read(Masks.NONCE, (short) (8 * NONCE_LENGTH), (short) 0, target, NONCE_LENGTH);
  }
}
