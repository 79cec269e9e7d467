package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The presentation proof (U-Prove 1.1, section 2.6). Secret 0 is the token's private key, secret i
 * is attribute i, and a Device's key follows the last attribute.
 *
 * <p>Fresh masks lie at the end of the parking and before it, clear of the longest request and of
 * the challenge's input. An unprepared showing turns them into responses there, and moves those to
 * b and c, where they wait until the token is spent.
 */
final class TokenShowing extends TokenPart {
  /** Where the last mask lies, which is w_d if there is a Device. */
  static final short LAST_MASK = Ram.PARKING + Ram.NUMBER_LENGTH - Scalars.LENGTH;

  private static final short MASKS_END = LAST_MASK + Scalars.LENGTH;
  private static final short MASKS_LENGTH = (2 + Definition.MOST_ATTRIBUTES) * Scalars.LENGTH;
  private static final short MASKS = MASKS_END - MASKS_LENGTH;

  /** In c: the commitment's digest a, after the responses that b has no room for. */
  private static final short WAITING_COMMITMENT = MASKS_LENGTH - Ram.NUMBER_LENGTH;

  // In kept: how many secrets the showing hides, the next to respond for, and the responses sent.
  private static final short SECRETS = 0;
  private static final short NEXT_SECRET = 1;
  private static final short SENT = 2;

  /** The rest of kept starts a showing as zeros. */
  static final short KEPT_LENGTH = 3;

  final TokenChallenge hashInput;

  TokenShowing(UProve scheme) {
    super(scheme);
    hashInput = new TokenChallenge(parts);
  }

  void checkChallenge(short offset, short length) {
    hashInput.check(offset, length);
  }

  /** As {@link CardScheme#prepare}. The token may be the start of another prepared showing. */
  void prepare(short token, short record) {
    start();
    drawMasks();
    commit(token);
    pool.write(record, layout.length, message, (short) 0, TokenChallenge.START_LENGTH);
    for (short offset = 0; offset < layout.length; offset += Pool.PAGE) {
      short length = Bytes.min(Pool.PAGE, (short) (layout.length - offset));
      pool.read(token, offset, a, (short) 0, length);
      pool.write(record, offset, a, (short) 0, length);
    }

    short count = credential.count();
    short disclosed = credential.disclosed();
    TokenResponses responses = route.responses();
    short sealed = layout.sealedMasks;
    short secret = 0;
    for (short mask = firstMask(); mask < MASKS_END; mask += Scalars.LENGTH) {
      loadSecret(token, secret, count);
      responses.seal(mask);
      pool.write(record, sealed, c, TokenResponses.SEALED, TokenResponses.SEALED_LENGTH);
      sealed += TokenResponses.SEALED_LENGTH;
      secret = nextHidden(secret, disclosed);
    }
  }

  /** As {@link CardScheme#beginShowing}. */
  void begin(short record, boolean prepared, short challengeData) {
    short disclosedCount = start();
    if (prepared) {
      byte[] input = message;
      pool.read(record, layout.length, input, (short) 0, TokenChallenge.START_LENGTH);
    } else {
      drawMasks();
      commit(record);
    }
    short end = hashInput.layOut(challengeData, disclosedCount);
    hashInput.fix((short) 0, (short) (end + TokenChallenge.EMPTY_FIELDS_LENGTH));
    if (!prepared) {
      respondAtOnce(record);
    }
  }

  /** Clears kept for a new showing, and returns how many attributes that discloses. */
  short start() {
    short hidden = credential.hiddenCount(credential.disclosed());
    Util.arrayFillNonAtomic(kept, (short) 0, Ram.KEPT_LENGTH, (byte) 0);
    kept[SECRETS] = (byte) (1 + hidden + scheme.deviceCount());
    return (short) (credential.count() - hidden);
  }

  /** As {@link CardScheme#continueShowing}. The first segment has room for r_0. */
  boolean continueReply(short record, boolean prepared) {
    byte[] kept = this.kept;
    TokenResponses responses = route.responses();
    short count = credential.count();
    short disclosed = credential.disclosed();
    short secrets = kept[SECRETS];
    short secret = kept[NEXT_SECRET];
    short sent = kept[SENT];
    if (sent == 0) {
      addToken(record, prepared);
      reply.addByte((byte) (responses.form | (prepared ? CardScheme.FORM_PREPARED : 0)));
    }
    short fitting = Bytes.min((short) (secrets - sent), (short) (reply.room() / Scalars.LENGTH));
    short place = reply.extend((short) (fitting * Scalars.LENGTH));
    byte[] c = this.c;
    for (; fitting > 0; fitting--) {
      if (prepared) {
        short sealed = (short) (layout.sealedMasks + sent * TokenResponses.SEALED_LENGTH);
        pool.read(record, sealed, c, TokenResponses.SEALED, TokenResponses.SEALED_LENGTH);
        loadSecret(record, secret, count);
        responses.respond(place);
      } else {
        copyWaitingResponse(sent, place);
      }
      place += Scalars.LENGTH;
      sent++;
      secret = nextHidden(secret, disclosed);
    }
    kept[NEXT_SECRET] = (byte) secret;
    kept[SENT] = (byte) sent;
    return sent == secrets;
  }

  short unsentLength() {
    return (short) ((short) (kept[SECRETS] - kept[SENT]) * Scalars.LENGTH);
  }

  /** Draws w_0, each w_i and w_d, and selects the group. */
  void drawMasks() {
    for (short mask = firstMask(); mask < MASKS_END; mask += Scalars.LENGTH) {
      scalars.draw(message, mask);
    }
    key.selectGroup();
  }

  /**
   * Starts the challenge's input with UID_t = H(h, z', c', r') and a = H(h^w_0 ∏ g_i^w_i
   * [g_d^w_d]).
   */
  void commit(short token) {
    byte[] message = this.message;
    short count = credential.count();
    short disclosed = credential.disclosed();
    short first = firstMask();
    group.begin();
    group.includePower(pool.page(token, (short) 0), TokenLayout.H, first);
    short secret = 0;
    for (short mask = (short) (first + Scalars.LENGTH); mask < MASKS_END; mask += Scalars.LENGTH) {
      secret = nextHidden(secret, disclosed);
      if (secret <= count) {
        key.includePower(secret, mask);
      } else {
        scheme.includeDevicePower(mask);
      }
    }
    key.finishProduct();

    hashInput.clearStart();
    group.digest(hash, TokenChallenge.COMMITMENT);
    group.absorbStored(hash, token, TokenLayout.H);
    group.absorbStored(hash, token, layout.z);
    byte[] signature = a;
    pool.read(token, layout.c, signature, (short) 0, (short) (2 * Scalars.LENGTH));
    hash.addNumber(signature, (short) 0, Scalars.LENGTH);
    hash.addNumber(signature, Scalars.LENGTH, Scalars.LENGTH);
    hash.finish(message, TokenChallenge.TOKEN_ID);
  }

  /** Turns the masks into responses, which wait in b and c. */
  void respondAtOnce(short token) {
    byte[] message = this.message;
    TokenResponses responses = route.responses();
    short count = credential.count();
    short disclosed = credential.disclosed();
    short secret = 0;
    for (short mask = firstMask(); mask < MASKS_END; mask += Scalars.LENGTH) {
      loadSecret(token, secret, count);
      responses.seal(mask);
      loadSecret(token, secret, count);
      responses.respond(mask);
      secret = nextHidden(secret, disclosed);
    }
    Util.arrayCopyNonAtomic(message, MASKS, b, (short) 0, Ram.NUMBER_LENGTH);
    Util.arrayCopyNonAtomic(
        message, (short) (MASKS + Ram.NUMBER_LENGTH), c, (short) 0, WAITING_COMMITMENT);
    Util.arrayCopyNonAtomic(
        message, TokenChallenge.COMMITMENT, c, WAITING_COMMITMENT, Ram.HASH_LENGTH);
  }

  /** Adds h, z', c', r' and a to the reply. */
  private void addToken(short record, boolean prepared) {
    pool.read(record, TokenLayout.H, message, reply.extend(layout.privateKey), layout.privateKey);
    if (prepared) {
      short commitment = (short) (layout.length + TokenChallenge.COMMITMENT);
      pool.read(record, commitment, message, reply.extend(Ram.HASH_LENGTH), Ram.HASH_LENGTH);
    } else {
      reply.add(c, WAITING_COMMITMENT, Ram.HASH_LENGTH);
    }
  }

  private void copyWaitingResponse(short index, short target) {
    short place = (short) (firstMask() - MASKS + index * Scalars.LENGTH);
    byte[] buffer = place < Ram.NUMBER_LENGTH ? b : c;
    Util.arrayCopyNonAtomic(
        buffer, (short) (place % Ram.NUMBER_LENGTH), message, target, Scalars.LENGTH);
  }

  private void loadSecret(short token, short secret, short count) {
    if (secret > count) {
      scheme.loadDeviceSecret();
      return;
    }
    pool.read(
        secret == 0 ? token : credential.record(),
        secret == 0 ? layout.privateKey : layout.secret(count, secret),
        b,
        TokenResponses.SECRET,
        TokenResponses.SECRET_LENGTH);
  }

  /** Where w_0 lies. */
  short firstMask() {
    return (short) (MASKS_END - kept[SECRETS] * Scalars.LENGTH);
  }

  /** The hidden attribute after this secret, or count + 1. */
  private static short nextHidden(short secret, short disclosed) {
    do {
      secret++;
    } while ((disclosed & (short) (1 << secret)) != 0);
    return secret;
  }
}
