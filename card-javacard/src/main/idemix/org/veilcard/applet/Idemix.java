package org.veilcard.applet;

import javacard.framework.Util;

/** Idemix at one modulus length, with the parameters and the challenge hash of gabi. */
final class Idemix extends Scheme {
  // Compound proofs are built from these too.
  final Masks masks;
  final IdemixSizes sizes;
  final IdemixKey key;
  final IdemixSignature signature;
  final PlainResponses responses;
  final IdemixIssuance issuance;
  final IdemixShowing showing;

  private final Parts parts;

  Idemix(Parts parts, Masks masks, Modulus modulus) {
    this.parts = parts;
    this.masks = masks;
    sizes = new IdemixSizes(modulus.length);
    key = new IdemixKey(parts, masks, modulus);
    signature = new IdemixSignature(parts, sizes);
    responses = new PlainResponses(parts, masks, sizes, signature);
    issuance = new IdemixIssuance(parts, masks, sizes, key, signature, responses);
    showing = new IdemixShowing(parts, masks, sizes, key, signature, responses);
  }

  /** Idemix needs nothing beyond the shared arithmetic. */
  @Override
  boolean selfTest(boolean choose) {
    return true;
  }

  @Override
  short tokenPages() {
    return 0;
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
  short credentialLength() {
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
    byte[] message = parts.ram.message;
    byte[] number = parts.ram.a;
    Status.require(length == 0 || message[offset] != 0, Status.BAD_VALUE);
    if (length > Credential.NUMBER_LENGTH) {
      parts.sha256.doFinal(message, offset, length, number, (short) 0);
    } else {
      Bytes.clear(number);
      short start = (short) (Credential.NUMBER_LENGTH - length);
      Util.arrayCopyNonAtomic(message, offset, number, start, length);
    }
  }

  @Override
  boolean issueStep(short step, short length, short carried) {
    return issuance.step(step, length, carried);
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
