package org.veilcard.applet;

import javacard.framework.Util;

/** The Device on P-256. The hint that follows a scope is counter(1) ‖ y. */
final class CurveDevice extends DeviceGroup {
  private static final short COORDINATE_LENGTH = CurveGroup.COORDINATE_LENGTH;

  /** From three digits on, one scope's hash input can be another's: A·0·101·0 is A01·0·1·0. */
  private static final short COUNTERS = 100;

  /** The recommended generator for a Device's key. */
  private static final byte[] G_D = {
    (byte) 0x4C, (byte) 0xA6, (byte) 0x25, (byte) 0x11,
    (byte) 0x8D, (byte) 0x0A, (byte) 0x05, (byte) 0xD0,
    (byte) 0x4D, (byte) 0x27, (byte) 0x5D, (byte) 0xAE,
    (byte) 0x1F, (byte) 0xF0, (byte) 0x96, (byte) 0x36,
    (byte) 0x1E, (byte) 0xBE, (byte) 0xBA, (byte) 0x34,
    (byte) 0x5C, (byte) 0x31, (byte) 0x27, (byte) 0x09,
    (byte) 0x82, (byte) 0xF7, (byte) 0x96, (byte) 0x63,
    (byte) 0x9B, (byte) 0x1C, (byte) 0xA5, (byte) 0x74,
    (byte) 0x14, (byte) 0x2D, (byte) 0x15, (byte) 0x0C,
    (byte) 0x85, (byte) 0x5B, (byte) 0xA9, (byte) 0xAA,
    (byte) 0x7D, (byte) 0xCC, (byte) 0x71, (byte) 0x82,
    (byte) 0x1A, (byte) 0x53, (byte) 0x8E, (byte) 0xDB,
    (byte) 0x54, (byte) 0x48, (byte) 0x36, (byte) 0xDF,
    (byte) 0x80, (byte) 0x50, (byte) 0x91, (byte) 0x26,
    (byte) 0x79, (byte) 0xCC, (byte) 0xD7, (byte) 0x23,
    (byte) 0x3F, (byte) 0xBB, (byte) 0xA6, (byte) 0x36,
  };

  CurveDevice(Parts parts) {
    super(
        new CurveGroup(parts),
        G_D,
        parts.persistent.curveDeviceKey,
        (short) (1 + COORDINATE_LENGTH));
  }

  /**
   * x = SHA-256(scope ‖ "0" ‖ the counter in decimal ‖ "0") mod p, with the smaller y. Only one y
   * passes for a counter. A later counter than the first that has one gives an unrelated point.
   */
  @Override
  void deriveBase(short scope) {
    byte[] message = this.message;
    byte[] a = this.a;
    short hint = Definition.after(message, scope);
    short counter = message[hint];
    Status.requireValid(counter >= 0 && counter < COUNTERS);

    short x = Ram.PARKING;
    short digits = counter < 10 ? (short) 1 : 2;
    Util.arrayFillNonAtomic(a, (short) 0, (short) (digits + 2), (byte) '0');
    a[(short) (digits - 1)] += (byte) (counter / 10);
    a[digits] += (byte) (counter % 10);
    sha256.update(message, (short) (scope + 1), (short) (hint - scope - 1));
    sha256.doFinal(a, (short) 0, (short) (digits + 2), message, x);
    toCoordinate(message, x);

    short y = Ram.PARKING + COORDINATE_LENGTH;
    Util.arrayCopyNonAtomic(message, (short) (hint + 1), message, y, COORDINATE_LENGTH);
    Status.requireValid(group.isElement(message, x));
    Util.arrayCopyNonAtomic(P256.P, (short) 0, a, (short) 0, COORDINATE_LENGTH);
    Bytes.combine((short) 1, a, (short) 0, (short) -1, message, y, COORDINATE_LENGTH, (short) 0);
    Status.requireValid(Bytes.isLess(message, y, a, (short) 0, COORDINATE_LENGTH));
    Util.arrayCopyNonAtomic(message, x, a, (short) 0, group.length);
  }

  /** Reduces a public digest modulo p, which changes one in 2^32. */
  static void toCoordinate(byte[] digest, short offset) {
    if (!CurveGroup.isCoordinate(digest, offset)) {
      byte[] p = P256.P;
      Bytes.combine(
          (short) 1, digest, offset, (short) -1, p, (short) 0, COORDINATE_LENGTH, (short) 0);
    }
  }
}
