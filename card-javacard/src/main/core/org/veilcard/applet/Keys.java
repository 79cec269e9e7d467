package org.veilcard.applet;

import javacard.framework.JCSystem;
import javacard.framework.Util;

/** The keys of an operator card. */
final class Keys extends Component {
  // P2 of SET KEY.
  static final short GATE_KEY_0 = 0;
  static final short GATE_KEY_1 = 1;
  static final short DESK_KEY = 2;
  static final short HOLDER_CODE = 3;
  static final short LOSS_CODE = 4;
  static final short DESK_SECRET = 5;
  static final short DESK_NOTE = 6;

  private static final short NEEDED_BY_OPERATOR = 0x0F;
  private static final short DESK_KEY_PREFIX = 16;

  final StoredMac gate0;
  final StoredMac gate1;
  final StoredMac loss;

  /** One bit for each key set in this session, so that no stale key ends up in a new card. */
  private final short[] set = Ram.shorts((short) 1);

  Keys(Parts parts) {
    super(parts);
    gate0 = parts.gateKey0;
    gate1 = parts.gateKey1;
    loss = new StoredMac(persistent.lossCode);
  }

  /** SET KEY. Each key changes in one atomic write. */
  void set(short which, short length) {
    short expected = which == DESK_KEY ? Persistent.DESK_KEY_LENGTH : Persistent.AES_KEY_LENGTH;
    Status.requireLength(length, which == DESK_NOTE ? Persistent.DESK_NOTE_LENGTH : expected);
    switch (which) {
      case GATE_KEY_0:
        gate0.invalidate();
        store(persistent.gateKey0);
        break;
      case GATE_KEY_1:
        gate1.invalidate();
        store(persistent.gateKey1);
        break;
      case DESK_KEY:
        checkDeskKey();
        store(persistent.deskKey);
        break;
      case HOLDER_CODE:
        store(persistent.holderCode);
        break;
      case DESK_SECRET:
        message[Ram.COMMAND + Persistent.DESK_SECRET_SET] = 1;
        store(persistent.deskSecret);
        break;
      case DESK_NOTE:
        store(persistent.deskNote);
        break;
      default:
        Status.requireEqual(status[Persistent.LOSS_CODE_SET], (short) 0, Status.WRONG_STATE);
        loss.invalidate();
        JCSystem.beginTransaction();
        store(persistent.lossCode);
        status[Persistent.LOSS_CODE_SET] = 1;
        JCSystem.commitTransaction();
        break;
    }
    set[0] |= (short) (1 << which);
    refresh();
  }

  /** Part of PERSONALISE: until the holder sets a loss code, tags come from one nobody knows. */
  void personaliseForOperator() {
    Status.require((set[0] & NEEDED_BY_OPERATOR) == NEEDED_BY_OPERATOR, Status.WRONG_STATE);
    persistent.deskSecret[Persistent.DESK_SECRET_SET] = (byte) (set[0] >> DESK_SECRET);
    loss.invalidate();
    drawRandom(persistent.lossCode, (short) 0, Persistent.AES_KEY_LENGTH);
  }

  void refresh() {
    if (status[Persistent.STATE] == Persistent.OPERATOR) {
      gate0.get();
      gate1.get();
      loss.get();
    }
  }

  private void checkDeskKey() {
    byte[] message = this.message;
    for (short i = 0; i < DESK_KEY_PREFIX; i++) {
      Status.requireEqual(message[(short) (Ram.COMMAND + i)], (byte) 0xFF, Status.BAD_VALUE);
    }
    byte last = message[Ram.COMMAND + Persistent.DESK_KEY_LENGTH - 1];
    Status.requireValid((last & 1) != 0);
  }

  private void store(byte[] key) {
    Util.arrayCopy(message, Ram.COMMAND, key, (short) 0, (short) key.length);
  }
}
