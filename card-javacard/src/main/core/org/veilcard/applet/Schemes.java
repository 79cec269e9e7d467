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
  private final CardScheme[] table = new CardScheme[LAST_CODE];

  Schemes(Parts parts) {
    super(parts);
    engineCheck = new EngineCheck(parts);
  }

  void add(byte code, CardScheme scheme) {
    table[(short) (code - 1)] = scheme;
  }

  boolean supports(byte code) {
    return code >= 1
        && code <= LAST_CODE
        && (status[Persistent.SCHEMES] & (short) (1 << (code - 1))) != 0;
  }

  CardScheme byCode(byte code) {
    return table[(short) (code - 1)];
  }

  /** The scheme of the selected credential. */
  CardScheme selected() {
    return table[(short) (credential.definition()[Definition.SCHEME] - 1)];
  }

  /**
   * Returns a bit for each scheme that passes. Only a blank card chooses routes, since stored
   * showings and tokens depend on them.
   */
  byte selfTest() {
    byte[] status = this.status;
    boolean choose = status[Persistent.STATE] == Persistent.BLANK;
    if (choose) {
      // Until all routes are settled again, the card counts as untested.
      status[Persistent.SCHEMES] = 0;
    }
    byte passed = 0;
    byte working = engineCheck.run(choose);
    for (short i = 0; i < LAST_CODE; i++) {
      CardScheme scheme = table[i];
      try {
        if (scheme != null && (scheme.needs() & ~working) == 0 && scheme.selfTest(choose)) {
          passed |= (byte) (1 << i);
        }
      } catch (CryptoException refused) {
        // The chip lacks something that this scheme needs, and may still run the others.
      }
    }
    if (choose) {
      status[Persistent.SCHEMES] = passed;
    }
    return (byte) (passed & status[Persistent.SCHEMES]);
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
