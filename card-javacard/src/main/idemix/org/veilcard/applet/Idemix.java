package org.veilcard.applet;

import javacard.framework.Util;

/** Idemix at one modulus length, with the parameters and the challenge hash of gabi. */
final class Idemix extends CardScheme {
  // Compound proofs are built from these too.
  final Masks masks;
  final IdemixSizes sizes;
  final IdemixKey key;
  final IdemixSignature signature;
  final PlainResponses responses;
  final IdemixIssuance issuance;
  final IdemixShowing showing;

  private Idemix(Parts parts, Masks masks, Modulus modulus) {
    super(parts);
    this.masks = masks;
    sizes = new IdemixSizes(modulus.length);
    key = new IdemixKey(parts, masks, modulus);
    signature = new IdemixSignature(parts, sizes);
    responses = new PlainResponses(this);
    issuance = new IdemixIssuance(this);
    showing = new IdemixShowing(this);
  }

  static void addBothSizes(Schemes schemes, Parts parts) {
    Masks masks = new Masks(parts);
    schemes.add(Schemes.IDEMIX_1024, new Idemix(parts, masks, parts.modulus1024));
    schemes.add(Schemes.IDEMIX_2048, new Idemix(parts, masks, parts.modulus2048));
  }

  @Override
  byte needs() {
    return sizes.n == Ram.NUMBER_LENGTH
        ? (byte) (EngineCheck.POWERS_2048 | EngineCheck.CUBES_2048 | EngineCheck.PRODUCTS)
        : (byte) (EngineCheck.POWERS_1024 | EngineCheck.CUBES_1024 | EngineCheck.PRODUCTS);
  }

  @Override
  short keyElements(short count) {
    return IdemixKey.elements(count);
  }

  @Override
  short keyPages(short count) {
    return IdemixKey.pages(count);
  }

  @Override
  short credentialLength(short count) {
    return signature.length();
  }

  @Override
  void takeKeyElement(short index, short length) {
    key.takeElement(index, length);
  }

  @Override
  void finishKey() {
    key.finish();
  }

  @Override
  void toNumber(short offset, short length, boolean text) {
    byte[] number = a;
    Status.requireValid(length == 0 || message[offset] != 0);
    if (length > Credential.NUMBER_LENGTH) {
      sha256.doFinal(message, offset, length, number, (short) 0);
    } else {
      Bytes.clear(number);
      short start = (short) (Credential.NUMBER_LENGTH - length);
      Util.arrayCopyNonAtomic(message, offset, number, start, length);
    }
  }

  @Override
  boolean issueStep(Issuance course, short step, short length) {
    return issuance.step(course, step, length);
  }

  @Override
  short preparedPages(short hiddenCount) {
    return showing.preparedPages(hiddenCount);
  }

  @Override
  void prepare(short token, short record) {
    showing.prepare(record);
  }

  @Override
  void checkChallenge(short offset, short length) {
    Status.requireLength(length, GATE_CHALLENGE_LENGTH);
  }

  @Override
  void beginShowing(short record, boolean prepared, short challenge) {
    showing.begin(record, prepared, challenge);
  }

  @Override
  boolean continueShowing(short record, boolean prepared) {
    return showing.continueReply(record, prepared);
  }

  @Override
  short unsentLength() {
    return showing.unsentLength();
  }
}
