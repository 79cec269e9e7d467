package org.veilcard.applet;

import javacard.framework.OwnerPIN;

/**
 * Everything that the card must not forget. Any other persistent object is a cache of these.
 *
 * <p>Card files save these fields by name, so their names, sizes and layouts, the layouts of the
 * pool's records included, are a stored format.
 */
final class Persistent {
  // Indices into status.
  static final short STATE = 0;
  static final short SCHEMES = 1;
  static final short ROUTES = 2;
  static final short LOSS_CODE_SET = 3;

  // Values of status[STATE].
  static final byte BLANK = 0;
  static final byte OPEN = 1;
  static final byte OPERATOR = 2;

  // Bits of status[ROUTES].
  static final byte TRANSIENT_RSA_KEY = 0x01;
  static final byte PUBLIC_POWERS = 0x02;
  static final byte PUBLIC_CUBES = 0x04;
  static final byte CUBED_PRODUCTS = 0x08;
  static final byte POWERED_CURVE_RESPONSES = 0x10;
  static final byte POWERED_SUBGROUP_RESPONSES = 0x20;
  static final byte SHORT_EXPONENTS = 0x40;

  static final short SECRET_LENGTH = 32;
  static final short AES_KEY_LENGTH = 16;
  static final short DESK_KEY_LENGTH = 256;
  static final short DESK_NOTE_LENGTH = 64;

  /** In deskSecret, after the key: 1 if the card has one. */
  static final short DESK_SECRET_SET = AES_KEY_LENGTH;

  /** A flag, the key, and the 64 bytes that responses are computed from. */
  static final short DEVICE_KEY_LENGTH = 1 + SECRET_LENGTH + 64;

  /** 12,288 bytes, which a J3R180 is reported to grant in one command. */
  private static final short PAGES_PER_CLAIM = 48;

  final byte[] status = new byte[4];

  /** How the chip takes the curve and the scalars of BBS, as its self-test found. */
  final byte[] bbsRoutes = new byte[1];

  final OwnerPIN userPin = new OwnerPIN((byte) 3, Pins.LENGTH);
  final OwnerPIN adminPin = new OwnerPIN((byte) 5, Pins.LENGTH);

  /** The user PIN and the admin PIN again, for EXCHANGE, as a PIN object cannot be read. */
  final byte[] pinCopies = new byte[2 * Pins.LENGTH];

  final byte[] masterSecret = new byte[SECRET_LENGTH];

  /** What the keys of SD-JWTs derive from; all zeros until the first is made. */
  final byte[] holderSeed = new byte[SECRET_LENGTH];

  final byte[] curveDeviceKey = new byte[DEVICE_KEY_LENGTH];
  final byte[] subgroupDeviceKey = new byte[DEVICE_KEY_LENGTH];

  final byte[] gateKey0 = new byte[AES_KEY_LENGTH];
  final byte[] gateKey1 = new byte[AES_KEY_LENGTH];
  final byte[] deskKey = new byte[DESK_KEY_LENGTH];
  final byte[] holderCode = new byte[AES_KEY_LENGTH];
  final byte[] lossCode = new byte[AES_KEY_LENGTH];
  final byte[] deskSecret = new byte[DESK_SECRET_SET + 1];
  final byte[] deskNote = new byte[DESK_NOTE_LENGTH];
  final byte[] traces = new byte[Traces.LENGTH];

  final short[] roots = new short[Wallet.ROOTS_LENGTH];
  final byte[] typeIds = new byte[Wallet.SLOTS * Wallet.TYPE_ID_LENGTH];
  final byte[] batches = new byte[Wallet.SLOTS * Wallet.BATCH_RECORD_LENGTH];
  final byte[] lastEntry = new byte[LastEntry.LENGTH];
  final byte[] log = new byte[Log.LENGTH];

  /**
   * The pool: page p, from 1, is a byte array, and links[p] is the page after it or 0. The spare
   * pages come last.
   */
  final Object[] pages;

  final short[] links;

  Persistent(short pageCount) {
    short spare = (short) (pageCount + 1);
    pages = new Object[(short) (spare + Pool.SPARE_PAGES)];
    links = new short[(short) (spare + Pool.SPARE_PAGES)];
    links[spare] = (short) (spare + 1);
    pages[Pool.NONE] = new byte[0];
  }

  /**
   * Adds some of the pool's pages, and returns how many are still missing. A page counts from the
   * write that stores it, so after a power cut this simply goes on.
   */
  short claimPages() {
    short page = 1;
    for (short added = 0; page < (short) pages.length && added < PAGES_PER_CLAIM; page++) {
      if (pages[page] == null) {
        pages[page] = new byte[Pool.PAGE];
        added++;
      }
    }
    return (short) (pages.length - page);
  }

  boolean hasRoute(byte route) {
    return (status[ROUTES] & route) != 0;
  }

  void setRoute(byte route, boolean taken) {
    status[ROUTES] = (byte) (taken ? status[ROUTES] | route : status[ROUTES] & ~route);
  }
}
