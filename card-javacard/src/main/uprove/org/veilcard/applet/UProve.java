package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The whole prover of U-Prove 1.1 in one group. It refuses tokens that are bound to a Device: a
 * subclass in the root {@code extensions} adds those.
 */
class UProve extends TokenScheme {
  final Group group;
  final TokenKey key;
  final TokenLayout layout;
  final TokenRoute route;
  final TokenShowing showing;

  final TokenIssuance issuance;

  private final short tokenPages;

  UProve(Group group) {
    super(group.parts);
    this.group = group;
    key = new TokenKey(parts, group);
    layout = new TokenLayout(group.length);
    route = new TokenRoute(parts, group.scalars, group.poweredRoute);
    issuance = new TokenIssuance(this);
    showing = new TokenShowing(this);
    tokenPages = Pool.pagesFor(layout.length);
  }

  /** 1 if the selected credential's tokens are bound to the card's Device key x_d, and else 0. */
  final short deviceCount() {
    return (short) (credential.definition()[Definition.TEXT + 1] & Definition.WITH_DEVICE);
  }

  /** For a credential with a Device: puts x_d into the message buffer. */
  void copyDeviceKey(short exponent) {}

  /** For a credential with a Device: includes g_d^exponent in the group's product. */
  void includeDevicePower(short exponent) {}

  /** For a credential with a Device: puts the secret of -x_d where responses take it. */
  void loadDeviceSecret() {}

  /** Scalars are computed on the RSA engine at 1024 bits. An element of 2048 needs more. */
  @Override
  byte needs() {
    return group.length == Ram.NUMBER_LENGTH
        ? (byte) (EngineCheck.POWERS_1024 | EngineCheck.POWERS_2048 | EngineCheck.CUBES_2048)
        : EngineCheck.POWERS_1024;
  }

  @Override
  boolean selfTest(boolean choose) {
    return group.selfTest(choose) && route.selfTest(choose);
  }

  @Override
  void refreshKeys() {
    route.refreshKeys();
  }

  @Override
  short tokenPages() {
    return tokenPages;
  }

  @Override
  short keyElements(short count) {
    return TokenKey.elements(count);
  }

  @Override
  short keyPages(short count) {
    return key.pages(count);
  }

  @Override
  short credentialLength(short count) {
    return layout.credentialLength();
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
    issuance.toNumber(offset, length, text);
  }

  @Override
  short firstStep() {
    Status.requireEqual(deviceCount(), (short) 0, Status.UNSUPPORTED);
    return 0;
  }

  @Override
  boolean issueStep(Issuance course, short step, short length) {
    return issuance.step(step, length, course.token());
  }

  @Override
  short preparedPages(short hiddenCount) {
    return Pool.pagesFor(layout.preparedLength((short) (1 + hiddenCount + deviceCount())));
  }

  @Override
  void prepare(short token, short record) {
    showing.prepare(token, record);
  }

  @Override
  boolean preparesAtGates() {
    return preparedPages(credential.hiddenCount(credential.disclosed())) <= Pool.SPARE_PAGES;
  }

  @Override
  boolean prepareStep(short token, short record, boolean first) {
    showing.prepare(token, record);
    return true;
  }

  @Override
  void checkChallenge(short offset, short length) {
    showing.checkChallenge(offset, length);
  }

  /** m is context ‖ nonce, and m_d is null. */
  @Override
  void frameGateChallenge(short offset) {
    byte[] message = this.message;
    short end =
        Util.arrayCopyNonAtomic(
            message, offset, message, (short) (offset + 1), GATE_CHALLENGE_LENGTH);
    message[offset] = GATE_CHALLENGE_LENGTH;
    message[end] = 0;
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
