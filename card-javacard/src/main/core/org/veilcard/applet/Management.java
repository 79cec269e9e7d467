package org.veilcard.applet;

import javacard.framework.Util;

/** The commands that set a card up and tell what it holds. */
final class Management extends Component {
  // P2 of STATUS.
  static final short STATUS_GENERAL = 0;
  static final short STATUS_KEYS = 1;
  static final short STATUS_LOSS = 2;
  static final short STATUS_TRACES = 3;
  static final short STATUS_ENTRIES = 4;
  static final short STATUS_DESK_NOTE = 5;

  private static final short FOR_OPERATOR = 1;
  private static final short LIST_VALUES = 1;

  private final Pins pins;
  private final Keys keys;
  private final LastEntry lastEntry;
  private final ShowHandler showing;
  private final ProofReply disclosure;

  Management(Parts parts, Pins pins, Keys keys, ShowHandler showing, ProofReply disclosure) {
    super(parts);
    this.pins = pins;
    this.keys = keys;
    lastEntry = new LastEntry(parts);
    this.showing = showing;
    this.disclosure = disclosure;
  }

  /** PERSONALISE. The card stays blank until the last write, so it can simply be sent again. */
  void personalise(short p2, short length) {
    pins.checkPair(length);
    if (p2 == FOR_OPERATOR) {
      keys.personaliseForOperator();
    }
    pins.personalise();
    // The test takes seconds, which a desk is spared if flashing has seen it through.
    if (status[Persistent.SCHEMES] == 0) {
      schemes.selfTest();
    }

    // 255 bits, as gabi's secret keys have.
    byte[] secret = a;
    drawRandom(secret, (short) 0, Persistent.SECRET_LENGTH);
    secret[0] &= 0x7F;
    Util.arrayCopy(secret, (short) 0, persistent.masterSecret, (short) 0, Persistent.SECRET_LENGTH);
    Bytes.clear(secret);

    status[Persistent.STATE] = p2 == FOR_OPERATOR ? Persistent.OPERATOR : Persistent.OPEN;
    session.restart();
  }

  /** SELF TEST. */
  void selfTest(short length) {
    Status.requireLength(length, (short) 1);
    byte passed = schemes.selfTest();
    reply.addByte(passed);
    reply.addByte(status[Persistent.ROUTES]);
    if (persistent.bbsRoutes[0] != 0) {
      reply.addByte(persistent.bbsRoutes[0]);
    }
  }

  /** STATUS. */
  void status(short p2, short length) {
    Status.requireLength(length, (short) 1);
    boolean lossCodeSet = status[Persistent.LOSS_CODE_SET] != 0;
    if (p2 == STATUS_KEYS) {
      addHash(persistent.gateKey0);
      addHash(persistent.gateKey1);
      addHash(persistent.deskKey);
    } else if (p2 == STATUS_TRACES) {
      parts.traces.report();
    } else if (p2 == STATUS_ENTRIES) {
      lastEntry.report();
    } else if (p2 == STATUS_DESK_NOTE) {
      reply.add(persistent.deskNote, (short) 0, Persistent.DESK_NOTE_LENGTH);
    } else if (p2 == STATUS_LOSS) {
      Status.require(lossCodeSet, Status.WRONG_STATE);
      addHash(persistent.lossCode);
    } else {
      short freePages = parts.allocator.freePages();
      addSize(parts.allocator.totalPages());
      addSize(freePages);
      reply.addShort(ram.claimed());
      reply.addByte((byte) Wallet.SLOTS);
      reply.addByte(persistent.userPin.getTriesRemaining());
      reply.addByte(persistent.adminPin.getTriesRemaining());
      reply.addByte((byte) ((log.isOn() ? 1 : 0) | (lossCodeSet ? 2 : 0)));
    }
  }

  private void addHash(byte[] key) {
    short offset = reply.extend(Ram.HASH_LENGTH);
    sha256.doFinal(key, (short) 0, (short) key.length, message, offset);
  }

  /** Pages as four bytes of 256 times as much. */
  private void addSize(short pages) {
    reply.addByte((byte) 0);
    reply.addShort(pages);
    reply.addByte((byte) 0);
  }

  /** LIST. */
  void list(short p2, short length) {
    Status.requireLength(length, (short) 1);
    short slot = message[Ram.COMMAND];
    Status.requireValid(slot >= 0 && slot < Wallet.SLOTS);
    if (!wallet.select(slot)) {
      return;
    }
    if (p2 == LIST_VALUES) {
      disclosure.startValues(Definition.attributes(credential.count()));
      return;
    }

    short tokens = 0;
    short tokensOffset = reply.extend((short) 2);
    for (short which = Wallet.FIRST_SHELF; which < Wallet.CHAINS; which++) {
      short shelf = wallet.stack(which);
      short stock = stock(shelf);
      reply.addShort(stock == 0 ? 0 : wallet.maskOf(shelf));
      reply.addShort(stock);
      tokens += stock;
    }
    boolean hasTokens = schemes.selected().tokenPages() != 0;
    tokens = hasTokens ? (short) (tokens + stock(wallet.stack(Wallet.TOKENS))) : 0;
    Util.setShort(message, tokensOffset, tokens);

    byte[] definition = credential.definition();
    reply.add(definition, (short) 0, Definition.end(definition, (short) 0, Pool.PAGE));
  }

  private short stock(short stack) {
    short pages = pool.chainLength(wallet.head(stack));
    return pages == 0 ? 0 : (short) (pages / showing.recordPages(stack, schemes.selected()));
  }

  /** REMOVE. */
  void remove(short length) {
    Status.requireLength(length, Wallet.TYPE_ID_LENGTH);
    Status.require(showing.select(Ram.COMMAND), Status.NO_CREDENTIAL);
    wallet.remove(credential.slot());
  }
}
