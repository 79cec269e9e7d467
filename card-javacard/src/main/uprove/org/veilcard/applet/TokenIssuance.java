package org.veilcard.applet;

import javacard.framework.ISOException;
import javacard.framework.Util;
import javacard.security.CryptoException;

/**
 * The prover's side of issuance (U-Prove 1.1, section 2.5).
 *
 * <p>Between commands, the issuer's a waits in the parking and beta2 in {@link Ram#challenge}. The
 * rest goes straight into the token, which the card publishes only after its signature is checked.
 */
final class TokenIssuance extends TokenPart {
  static final short TAKE_Z = 0;
  private static final short TAKE_A = 1;
  static final short BLIND = 2;

  // Scalars in the message buffer, on either side of a command of 256 bytes.
  private static final short EXPONENT = Ram.NUMBER_LENGTH;
  private static final short BETA2 = EXPONENT;
  private static final short ALPHA = Ram.COMMAND + Ram.NUMBER_LENGTH;
  private static final short BETA1 = ALPHA + Scalars.LENGTH;

  TokenIssuance(UProve scheme) {
    super(scheme);
  }

  /** As {@link CardScheme#toNumber}: x_i is the value's hash for text, and 0 for the null value. */
  void toNumber(short offset, short length, boolean text) {
    byte[] number = a;
    if (text && length != 0) {
      hash.addOctets(message, offset, length);
      finishScalar(number, (short) 0);
    } else {
      // A leading zero would change what a showing sends and not what it proves: a hidden mark.
      Status.requireValid(length == 0 || message[offset] != 0);
      Bytes.clear(number);
      Util.arrayCopyNonAtomic(message, offset, number, (short) (Scalars.LENGTH - length), length);
    }
  }

  /** As {@link CardScheme#issueStep}. */
  boolean step(short step, short length, short token) {
    if (step > BLIND) {
      unblind(length, token);
      return true;
    }
    key.checkElement(length);
    if (step == TAKE_Z) {
      takeZ();
    } else if (step == TAKE_A) {
      Util.arrayCopyNonAtomic(message, Ram.COMMAND, message, Ram.PARKING, length);
    } else {
      blind(token);
    }
    return false;
  }

  /** Completes a new credential. A stored one has the same gamma, and so only one z is right. */
  private void takeZ() {
    short record = credential.record();
    short count = credential.count();
    if (wallet.root(credential.slot(), Wallet.RECORD) == record) {
      pool.read(record, layout.issuersZ(count), a, (short) 0, elementLength);
      short order = Util.arrayCompare(a, (short) 0, message, Ram.COMMAND, elementLength);
      Status.requireEqual(order, (short) 0, Status.BAD_SIGNATURE);
      return;
    }
    pool.write(record, layout.issuersZ(count), message, Ram.COMMAND, elementLength);
    try {
      storeGamma();
    } catch (CryptoException neutral) {
      // A curve engine cannot return 1, which only a crafted key makes it reach.
      ISOException.throwIt(Status.BAD_VALUE);
    }
    for (short i = 1; i <= count; i++) {
      readNumber(i);
      route.storeAttribute(EXPONENT);
      pool.write(record, layout.secret(count, i), message, EXPONENT, TokenResponses.SECRET_LENGTH);
    }
  }

  /** gamma = g_0 g_t^x_t ∏ g_i^x_i [g_d^x_d], with x_t = H(01, P, TI). */
  private void storeGamma() {
    byte[] message = this.message;
    short count = credential.count();
    key.startHash(hash, (byte) 1);
    finishScalar(message, EXPONENT);

    key.selectGroup();
    group.beginWith(key.page((short) 0), key.offset((short) 0));
    key.includePower((short) (count + 1), EXPONENT);
    for (short i = 1; i <= count; i++) {
      readNumber(i);
      group.includeKnownPower(key.page(i), key.offset(i), EXPONENT);
    }
    key.finishProduct();
    if (scheme.deviceCount() != 0) {
      Util.arrayCopyNonAtomic(a, (short) 0, message, Ram.COMMAND, elementLength);
      scheme.copyDeviceKey(EXPONENT);
      group.beginWith(message, Ram.COMMAND);
      scheme.includeDevicePower(EXPONENT);
      key.finishProduct();
    }

    // A crafted key could make gamma, and so every h, equal to 1.
    Util.arrayCopyNonAtomic(a, (short) 0, message, Ram.COMMAND, elementLength);
    key.checkElement(elementLength);
    pool.write(credential.record(), TokenLayout.gamma(count), message, Ram.COMMAND, elementLength);
  }

  /** Replies with c' + beta1, where c' = H(h, PI, z', a', b'). The issuer's b is the command. */
  private void blind(short token) {
    byte[] message = this.message;
    short count = credential.count();
    scalars.draw(message, ALPHA);
    scalars.draw(message, BETA1);
    scalars.draw(message, BETA2);

    // h = gamma^alpha and z' = z^alpha
    key.selectGroup();
    raiseToAlpha(TokenLayout.gamma(count), token, TokenLayout.H);
    raiseToAlpha(layout.issuersZ(count), token, layout.z);
    startSignatureHash(token);

    // a' = a g_0^beta1 g^beta2
    group.beginWith(message, Ram.PARKING);
    key.includePower((short) 0, BETA1);
    group.includePower(group.generator, (short) 0, BETA2);
    absorbProduct();

    // b' = b^alpha z'^beta1 h^beta2
    group.begin();
    group.includePower(message, Ram.COMMAND, ALPHA);
    includeTokenPower(token, layout.z, BETA1);
    includeTokenPower(token, TokenLayout.H, BETA2);
    absorbProduct();

    short cPrime = Ram.COMMAND;
    finishScalar(message, cPrime);
    pool.write(token, layout.c, message, cPrime, Scalars.LENGTH);
    scalars.add(message, cPrime, message, BETA1);
    Util.arrayCopyNonAtomic(message, BETA2, challenge, (short) 0, Scalars.LENGTH);
    route.storePrivateKey(ALPHA);
    pool.write(token, layout.privateKey, message, ALPHA, TokenResponses.SECRET_LENGTH);
    reply.add(message, cPrime, Scalars.LENGTH);
  }

  /** r' = r + beta2. The token is good if c' = H(h, PI, z', g^r' g_0^-c', h^r' z'^-c'). */
  private void unblind(short length, short token) {
    byte[] message = this.message;
    short r = Ram.COMMAND;
    short minusC = EXPONENT;
    Status.requireLength(length, Scalars.LENGTH);
    Status.requireValid(Bytes.isLess(message, r, scalars.q, (short) 0, length));
    scalars.add(message, r, challenge, (short) 0);
    pool.read(token, layout.c, message, minusC, Scalars.LENGTH);
    scalars.negate(message, minusC);

    key.selectGroup();
    startSignatureHash(token);
    group.begin();
    group.includePower(group.generator, (short) 0, r);
    key.includePower((short) 0, minusC);
    absorbProduct();
    group.begin();
    includeTokenPower(token, TokenLayout.H, r);
    includeTokenPower(token, layout.z, minusC);
    absorbProduct();
    finishScalar(a, (short) 0);

    pool.read(token, layout.c, b, (short) 0, Scalars.LENGTH);
    Status.requireEqual(Bytes.differences(a, b, Scalars.LENGTH), (short) 0, Status.BAD_SIGNATURE);
    pool.write(token, layout.r, message, r, Scalars.LENGTH);
  }

  private void raiseToAlpha(short inCredential, short token, short inToken) {
    pool.read(credential.record(), inCredential, a, (short) 0, elementLength);
    group.raise(ALPHA);
    pool.write(token, inToken, a, (short) 0, elementLength);
  }

  private void includeTokenPower(short token, short offset, short exponent) {
    byte[] page = pool.page(token, (short) (offset >> 8));
    group.includePower(page, (short) (offset & (Pool.PAGE - 1)), exponent);
  }

  /** Hashes h, PI and z'. */
  private void startSignatureHash(short token) {
    byte[] definition = credential.definition();
    short tokenInformation = Definition.after(definition, Definition.LABEL);
    group.absorbStored(hash, token, TokenLayout.H);
    hash.addField(definition, Definition.after(definition, tokenInformation));
    group.absorbStored(hash, token, layout.z);
  }

  private void absorbProduct() {
    key.finishProduct();
    group.absorb(hash);
  }

  private void finishScalar(byte[] scalar, short offset) {
    hash.finish(scalar, offset);
    scalars.reduce(scalar, offset);
  }

  private void readNumber(short attribute) {
    pool.read(
        credential.record(), Credential.numberOffset(attribute), message, EXPONENT, Scalars.LENGTH);
  }
}
