package org.veilcard.applet;

/** U-Prove with its extensions: the card as the Device, pseudonyms and commitments. */
final class ExtendedUProve extends UProve {
  /** P2 = FF, the step before step 0. */
  private static final short DEVICE_STEP = -1;

  final DeviceGroup deviceGroup;
  final DeviceKey device;
  final TokenStatements statements;

  ExtendedUProve(DeviceGroup deviceGroup) {
    super(deviceGroup.group);
    this.deviceGroup = deviceGroup;
    device = new DeviceKey(this, deviceGroup);
    statements = new TokenStatements(this, device);
  }

  @Override
  void copyDeviceKey(short exponent) {
    device.copyTo(exponent);
  }

  @Override
  void includeDevicePower(short exponent) {
    group.includePower(deviceGroup.generator, (short) 0, exponent);
  }

  @Override
  void loadDeviceSecret() {
    device.loadSecret();
  }

  @Override
  short firstStep() {
    return deviceCount() == 0 ? 0 : DEVICE_STEP;
  }

  @Override
  boolean issueStep(Issuance course, short step, short length) {
    if ((byte) step == DEVICE_STEP) {
      device.introduce(length);
      return false;
    }
    if (deviceCount() != 0) {
      if (step == TokenIssuance.TAKE_Z) {
        device.unblind(key.page((short) 0), key.offset((short) 0), length);
      } else if (step == TokenIssuance.BLIND) {
        device.unblind(message, Ram.PARKING, length);
      }
    }
    return issuance.step(step, length, course.token());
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
