package org.veilcard.applet;

import javacard.security.CryptoException;

/** The schemes of this build, and the self-test that decides which of them the chip runs. */
final class Schemes extends Component {
  static final byte IDEMIX_1024 = 1;
  static final byte IDEMIX_2048 = 2;

  private final EngineCheck arithmetic;

  /** In the order of their codes, from 1. */
  private final Scheme[] schemes;

  Schemes(Parts parts) {
    super(parts);
    arithmetic = new EngineCheck(parts);
    Masks masks = new Masks(parts);
    schemes =
        new Scheme[] {
          new Idemix(parts, masks, parts.modulus1024),
          new Idemix(parts, masks, parts.modulus2048),
          new UProve(
              parts,
              new CurveGroup(parts),
              Persistent.POWERED_CURVE_RESPONSES,
              parts.persistent.curveDeviceKey),
          new UProve(
              parts,
              new Subgroup(parts),
              Persistent.POWERED_SUBGROUP_RESPONSES,
              parts.persistent.subgroupDeviceKey),
        };
  }

  boolean supports(byte code) {
    return code >= 1
        && code <= (short) schemes.length
        && (parts.persistent.status[Persistent.SCHEMES] & (short) (1 << (code - 1))) != 0;
  }

  Scheme byCode(byte code) {
    return schemes[(short) (code - 1)];
  }

  /** The scheme of the selected credential. */
  Scheme selected() {
    return schemes[(short) (credential.definition()[Definition.SCHEME] - 1)];
  }

  /**
   * Returns a bit for each scheme that passes. Only a blank card chooses routes, since stored
   * showings and tokens depend on them.
   */
  byte selfTest() {
    byte[] status = parts.persistent.status;
    boolean choose = status[Persistent.STATE] == Persistent.BLANK;
    byte passed = 0;
    if (arithmetic.run(choose)) {
      for (short i = 0; i < (short) schemes.length; i++) {
        if (passes(schemes[i], choose)) {
          passed |= (byte) (1 << i);
        }
      }
    }
    if (choose) {
      status[Persistent.SCHEMES] = passed;
    }
    return (byte) (passed & status[Persistent.SCHEMES]);
  }

  private static boolean passes(Scheme scheme, boolean choose) {
    try {
      return scheme.selfTest(choose);
    } catch (CryptoException refused) {
      return false;
    }
  }

  void refreshKeys() {
    if (parts.persistent.hasRoute(Persistent.CUBED_PRODUCTS)) {
      parts.ring.load();
    }
    for (byte code = 1; code <= (short) schemes.length; code++) {
      if (supports(code)) {
        byCode(code).refreshKeys();
      }
    }
  }
}
