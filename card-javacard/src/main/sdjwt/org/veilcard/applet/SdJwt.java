package org.veilcard.applet;

import javacard.framework.ISOException;
import javacard.framework.Util;

/**
 * SD-JWT, as docs/protocol-sd-jwt.md describes it. Each token is one SD-JWT with its own key.
 *
 * <p>Claims are many and long, so they lie in the tokens, and the card's one attribute is a
 * summary: the pages of each token, and a digest by which a new batch joins an old one or replaces
 * it. The definition's TI has a bit for each disclosure that needs the user PIN.
 */
final class SdJwt extends TokenScheme {
  private static final short SUMMARY_LENGTH = 8;
  private static final short MOST_TOKEN_PAGES = 100;

  // In kept, after the reader's state.
  private static final short SIGNATURE_LENGTH = DocumentReader.STATE_LENGTH;
  private static final short CLAIMS_END = SIGNATURE_LENGTH + 1;

  /** More than a segment holds, so that a long reply is fetched one segment at a time. */
  private static final short MUCH = 0x4000;

  final HolderKeys keys;
  private final DocumentReader reader;
  private final KeyBinding binding;

  /** Whether the loaded key was just made, and has signed nothing. */
  final byte[] keyIsNew = Ram.bytes((short) 1);

  SdJwt(Parts parts) {
    super(parts);
    keys = new HolderKeys(parts);
    reader = new DocumentReader(parts);
    binding = new KeyBinding(parts);
  }

  @Override
  boolean selfTest(boolean choose) {
    keyIsNew[0] = 0;
    return keys.selfTest();
  }

  @Override
  short mostAttributes() {
    return 1;
  }

  /** The summary's first byte. Without a credential, it is enough to say that there are tokens. */
  @Override
  short tokenPages() {
    short record = credential.record();
    return record == Pool.NONE ? 1 : (short) ((pool.page(record, (short) 1)[0] & 0x7F) + 1);
  }

  @Override
  boolean replacesOtherTokens() {
    return true;
  }

  /** The card checks no issuer's signature, so the key only serves to make up the fingerprint. */
  @Override
  short keyElements(short count) {
    return 1;
  }

  @Override
  short keyPages(short count) {
    return 1;
  }

  @Override
  short credentialLength(short count) {
    return 0;
  }

  @Override
  void takeKeyElement(short index, short length) {}

  @Override
  void finishKey() {}

  /** Also refuses a type that gates could ask for: an issuer recognises each of its SD-JWTs. */
  @Override
  void toNumber(short offset, short length, boolean text) {
    byte[] definition = credential.definition();
    Status.requireValid(
        length == SUMMARY_LENGTH
            && (message[offset] & 0xFF) < MOST_TOKEN_PAGES
            && Util.getShort(definition, Definition.GATE) == 0
            && definition[guards()] == DocumentReader.CHOICE_LENGTH);
    Bytes.clear(a);
    Util.arrayCopyNonAtomic(message, offset, a, (short) 0, length);
  }

  @Override
  short firstStep() {
    return 1;
  }

  /**
   * Step i brings all of page i, so that nothing of an earlier record stays in the token. The first
   * starts with a key's handle, for which the card puts the key.
   */
  @Override
  boolean issueStep(Issuance issuance, short step, short length) {
    Status.requireLength(length, Pool.PAGE);
    if (step == 1) {
      Status.requireValid(
          Bytes.leadingZeros(persistent.holderSeed, (short) 0, HolderKeys.LENGTH)
                  != HolderKeys.LENGTH
              && keys.derive(Ram.COMMAND));
      Util.arrayCopyNonAtomic(a, (short) 0, message, Ram.COMMAND, HolderKeys.LENGTH);
    }
    pool.write(
        issuance.token(), (short) ((short) (step - 1) * Pool.PAGE), message, Ram.COMMAND, length);
    return step == tokenPages();
  }

  /** One signature is all the work of a showing, and it needs the challenge. */
  @Override
  short preparedPages(short hiddenCount) {
    ISOException.throwIt(Status.UNSUPPORTED);
    return 0;
  }

  @Override
  void prepare(short token, short record) {}

  /** The challenge data is the choice of disclosures, and then the key-binding JWT's claims. */
  @Override
  void checkChallenge(short offset, short length) {
    Status.require(length > DocumentReader.CHOICE_LENGTH, Status.WRONG_LENGTH);
    Status.requireValid(credential.disclosed() == 0);
    byte[] definition = credential.definition();
    short guard = guards();
    byte guarded = 0;
    byte everyGuard = -1;
    for (short i = 0; i < DocumentReader.CHOICE_LENGTH; i++) {
      guarded |= (byte) (definition[++guard] & message[(short) (offset + i)]);
      everyGuard &= definition[guard];
    }
    // With every bit guarded, so is the JWT itself: another issuer's may hold claims in the open.
    Status.require(
        (guarded == 0 && everyGuard != -1) || session.hasAny(Session.USER), Status.DENIED);
    Util.setShort(kept, CLAIMS_END, (short) (offset + length));
  }

  @Override
  void beginShowing(short token, boolean prepared, short challenge) {
    short claims = (short) (challenge + DocumentReader.CHOICE_LENGTH);
    Util.arrayCopyNonAtomic(message, challenge, kept, (short) 0, DocumentReader.CHOICE_LENGTH);
    sha256.reset();
    reader.rewind(token, tokenPages());
    while (!reader.isFinished()) {
      sha256.update(a, (short) 0, reader.read(token, a, (short) 0, Ram.NUMBER_LENGTH));
    }
    sha256.doFinal(a, (short) 0, (short) 0, b, (short) 0);
    binding.hash(claims, Util.getShort(kept, CLAIMS_END));

    keyIsNew[0] = 0;
    pool.read(token, (short) 0, a, (short) 0, HolderKeys.LENGTH);
    keys.load();
    kept[SIGNATURE_LENGTH] = (byte) keys.sign(b, (short) 0);
    reader.rewind(token, tokenPages());
  }

  /** Readies a reply of a token's whole text, with no signature. */
  void beginReading(short token) {
    Util.arrayFillNonAtomic(kept, (short) 0, DocumentReader.CHOICE_LENGTH, (byte) 0xFF);
    kept[SIGNATURE_LENGTH] = 0;
    reader.rewind(token, tokenPages());
  }

  @Override
  boolean continueShowing(short token, boolean prepared) {
    byte signatureLength = kept[SIGNATURE_LENGTH];
    if (signatureLength != 0) {
      reply.addByte(signatureLength);
      reply.add(c, (short) 0, signatureLength);
      kept[SIGNATURE_LENGTH] = 0;
    }
    while (!reader.isFinished() && reply.room() > 0) {
      reply.extend(reader.read(token, message, reply.end(), reply.room()));
    }
    return reader.isFinished();
  }

  @Override
  short unsentLength() {
    return MUCH;
  }

  /** Where the definition's TI starts, with its length. */
  private short guards() {
    return Definition.after(credential.definition(), Definition.LABEL);
  }
}
