package org.veilcard.applet;

import javacard.security.CryptoException;

/** BBS on BLS12-381, as docs/protocol-bbs.md describes it. */
final class Bbs extends CardScheme {
  static final short MOST_ATTRIBUTES = 15;

  private static final byte CURVE_ROUTES = BlsCurve.EXACT_KEYS | BlsCurve.PADDED_ORDER;
  private static final byte SCALAR_ROUTES = BbsScalars.PRIVATE_CUBES | BbsScalars.PUBLIC_INVERSE;

  private final BbsScalars scalars;
  private final BlsCurve curve;
  private final BbsIssuance issuance;
  private final BbsShowing showing;
  private final PassShowing pass;

  /** Whether the key objects are set up for the stored routes. */
  private boolean loaded;

  Bbs(Parts parts) {
    super(parts);
    scalars = new BbsScalars(parts);
    curve = new BlsCurve(parts);
    issuance = new BbsIssuance(parts, scalars, curve);
    showing = new BbsShowing(parts, scalars, curve);
    pass = new PassShowing(parts, scalars, curve);
  }

  @Override
  boolean selfTest(boolean choose) {
    return (choose
            ? chooseRoutes()
            : loaded && curve.givesKnownAnswer() && scalars.givesKnownAnswer())
        && !curve.isMember(BlsConstants.MARKED, (short) 0, repeats());
  }

  /**
   * Counts through the curve's routes and then the scalars', up to the first of each that works.
   */
  private boolean chooseRoutes() {
    loaded = false;
    byte routes = 0;
    while (!works(routes, true)) {
      if (routes == CURVE_ROUTES) {
        return false;
      }
      routes++;
    }
    while (!works(routes, false)) {
      if (routes >= SCALAR_ROUTES) {
        return false;
      }
      routes += BbsScalars.PRIVATE_CUBES;
    }
    if (curve.blindsScalars()) {
      routes |= BlsCurve.REPEATED_CHECK;
    }
    persistent.bbsRoutes[0] = routes;
    loaded = true;
    return true;
  }

  private boolean works(byte routes, boolean ofCurve) {
    try {
      if (ofCurve) {
        curve.load(routes);
        return curve.givesKnownAnswer();
      }
      scalars.load(routes);
      return scalars.givesKnownAnswer();
    } catch (CryptoException refused) {
      return false;
    }
  }

  private short repeats() {
    return (persistent.bbsRoutes[0] & BlsCurve.REPEATED_CHECK) == 0 ? 1 : BlsCurve.REPEATS;
  }

  @Override
  void refreshKeys() {
    if (!loaded) {
      curve.load(persistent.bbsRoutes[0]);
      scalars.load(persistent.bbsRoutes[0]);
      loaded = true;
    }
  }

  @Override
  short mostAttributes() {
    return MOST_ATTRIBUTES;
  }

  @Override
  short tokenPages() {
    return 0;
  }

  /** Known once the first element is stored. */
  @Override
  short keyElements(short count) {
    return (short) (BbsStage.KEY_GENERATORS + issuance.secretCount() + count);
  }

  @Override
  short keyPages(short count) {
    return Pool.pagesFor((short) ((BbsStage.KEY_GENERATORS + 1 + count) * BbsStage.POINT));
  }

  @Override
  short credentialLength(short count) {
    return BbsStage.secret((short) (count + 1));
  }

  @Override
  void takeKeyElement(short index, short length) {
    issuance.takeKeyElement(index, length);
  }

  @Override
  void finishKey() {}

  @Override
  void toNumber(short offset, short length, boolean text) {
    issuance.toNumber(offset, length, text);
  }

  @Override
  short firstStep() {
    return issuance.secretCount() == 0 ? BbsIssuance.ACCEPT : BbsIssuance.COMMIT;
  }

  @Override
  boolean issueStep(Issuance unused, short step, short length) {
    if (step == BbsIssuance.COMMIT) {
      issuance.commit(length);
      return false;
    }
    issuance.accept(length, repeats());
    return true;
  }

  @Override
  short preparedPages(short hiddenCount) {
    return issuance.secretCount() == 0 ? 1 : BbsShowing.preparedPages(hiddenCount);
  }

  @Override
  void prepare(short token, short record) {
    if (showsPass()) {
      pass.prepare(record);
    } else {
      showing.prepare(record);
    }
  }

  @Override
  boolean preparesAtGates() {
    return showsPass();
  }

  @Override
  boolean prepareStep(short token, short record, boolean first) {
    return pass.prepareStep(record, first);
  }

  @Override
  void checkChallenge(short offset, short length) {
    Status.require(
        length > 1
            && length <= 1 + BbsShowing.LONGEST_HEADER
            && length == (short) (1 + (message[offset] & 0xFF)),
        Status.WRONG_LENGTH);
  }

  /** The challenge data is the draft's presentation header, behind its length. */
  @Override
  void frameGateChallenge(short offset) {
    ram.move(offset, (short) (offset + 1), GATE_CHALLENGE_LENGTH);
    message[offset] = GATE_CHALLENGE_LENGTH;
  }

  @Override
  void beginShowing(short record, boolean prepared, short challenge) {
    if (showsPass()) {
      pass.begin(record, prepared, challenge);
    } else {
      showing.begin(record, prepared, challenge);
    }
  }

  @Override
  boolean continueShowing(short record, boolean prepared) {
    if (issuance.secretCount() == 0) {
      pass.respond(prepared);
      return true;
    }
    return showing.continueReply(record, prepared);
  }

  @Override
  short unsentLength() {
    return showing.unsentLength();
  }

  /** Whether the selected credential is a pass. Refuses to hide an attribute of one. */
  private boolean showsPass() {
    boolean isPass = issuance.secretCount() == 0;
    Status.requireValid(!isPass || credential.hidden() == 0);
    return isPass;
  }
}
