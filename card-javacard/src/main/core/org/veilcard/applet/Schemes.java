package org.veilcard.applet;

import javacard.security.CryptoException;

/** The schemes of this build, and the self-test that decides which of them the chip runs. */
final class Schemes extends Component {
  static final byte IDEMIX_1024 = 1;
  static final byte IDEMIX_2048 = 2;
  static final byte UPROVE_P256 = 3;
  static final byte UPROVE_2048 = 4;
  static final byte BBS = 5;
  static final byte SD_JWT = 6;

  /** Each scheme has a bit in one byte of the card's description. */
  private static final byte LAST_CODE = 8;

  private final EngineCheck engineCheck;

  /** In the order of their codes, from 1, with gaps for those that the profile lacks. */
  private final CardScheme[] schemes = new CardScheme[LAST_CODE];

  private byte offeredProofs;

  Schemes(Parts parts) {
    super(parts);
    engineCheck = new EngineCheck(parts);
  }

  void add(byte code, CardScheme scheme) {
    schemes[(short) (code - 1)] = scheme;
  }

  /** Called by an extension as it is built, with the bits of {@link Proofs} that it brings. */
  void offerProofs(byte proofs) {
    offeredProofs |= proofs;
  }

  /** The bits of {@link Proofs} that this profile has and this chip runs. */
  byte proofs() {
    return (byte) (offeredProofs & Proofs.of(persistent.status[Persistent.SCHEMES]));
  }

  boolean supports(byte code) {
    return code >= 1
        && code <= LAST_CODE
        && (persistent.status[Persistent.SCHEMES] & (short) (1 << (code - 1))) != 0;
  }

  CardScheme byCode(byte code) {
    return schemes[(short) (code - 1)];
  }

  /** The scheme of the selected credential. */
  CardScheme selected() {
    return schemes[(short) (credential.definition()[Definition.SCHEME] - 1)];
  }

  /**
   * Returns a bit for each scheme that passes. Only a blank card chooses routes, since stored
   * showings and tokens depend on them.
   */
  byte selfTest() {
    byte[] status = persistent.status;
    boolean choose = status[Persistent.STATE] == Persistent.BLANK;
    byte passed = 0;
    byte working = engineCheck.run(choose);
    for (short i = 0; i < LAST_CODE; i++) {
      CardScheme scheme = schemes[i];
      if (scheme != null && (scheme.needs() & ~working) == 0 && passes(scheme, choose)) {
        passed |= (byte) (1 << i);
      }
    }
    if (choose) {
      status[Persistent.SCHEMES] = passed;
    }
    return (byte) (passed & status[Persistent.SCHEMES]);
  }

  private static boolean passes(CardScheme scheme, boolean choose) {
    try {
      return scheme.selfTest(choose);
    } catch (CryptoException refused) {
      return false;
    }
  }

  void refreshKeys() {
    if (persistent.hasRoute(Persistent.CUBED_PRODUCTS)) {
      parts.ring.load();
    }
    for (byte code = 1; code <= LAST_CODE; code++) {
      if (supports(code)) {
        byCode(code).refreshKeys();
      }
    }
  }
}
