package org.veilcard.applet;

import javacard.framework.Util;

/** The whole prover of U-Prove 1.1 in one group, which is also the Device. */
final class UProve extends Scheme {
  /** P2 = FF, the step before step 0. */
  private static final short DEVICE_STEP = -1;

  final TokenStatements statements;

  private final Ram ram;
  private final Group group;
  private final TokenKey key;
  private final TokenLayout layout;
  private final TokenRoute route;
  private final DeviceKey device;
  private final TokenIssuance issuance;
  private final TokenShowing showing;
  private final short tokenPages;

  /** The route bit says whether this group's responses are powered. */
  UProve(Parts parts, Group group, byte routeBit, byte[] deviceKey) {
    this.group = group;
    ram = parts.ram;
    key = new TokenKey(parts, group);
    layout = new TokenLayout(group.length);
    route = new TokenRoute(parts, group.scalars, routeBit);
    device = new DeviceKey(parts, group, key, route, deviceKey);
    issuance = new TokenIssuance(parts, group, key, layout, route, device);
    showing = new TokenShowing(parts, group, key, layout, route, device);
    statements = new TokenStatements(parts, group, key, route, device, showing);
    tokenPages = Pool.pagesFor(layout.length);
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
  short credentialLength() {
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
    return device.count() == 0 ? 0 : DEVICE_STEP;
  }

  @Override
  boolean issueStep(short step, short length, short token) {
    if ((byte) step == DEVICE_STEP) {
      device.introduce(length);
      return false;
    }
    return issuance.step(step, length, token);
  }

  @Override
  short preparedPages(short hiddenCount) {
    return Pool.pagesFor(layout.preparedLength((short) (1 + hiddenCount + device.count())));
  }

  @Override
  void prepare(short token, short record) {
    showing.prepare(token, record);
  }

  @Override
  void checkChallenge(short offset, short length) {
    showing.checkChallenge(offset, length);
  }

  /** m is context ‖ nonce, and m_d is null. */
  @Override
  void frameGateChallenge(short offset) {
    byte[] message = ram.message;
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
    return showing.continueReply(record, prepared) && (prepared || statements.continueReply());
  }

  @Override
  short unsentLength() {
    return (short) (showing.unsentLength() + statements.unsentLength());
  }
}
