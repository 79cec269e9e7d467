package org.veilcard.calibration;

import javacard.framework.JCSystem;
import javacard.framework.OwnerPIN;
import javacard.framework.Util;

/**
 * Bytecodes, copies and persistent writes. A chip may skip a write that changes nothing, so blocks
 * come from offsets 0 and 1 in turn.
 */
final class PlatformLoops {
  private static final byte ARITHMETIC = 0x00;
  private static final byte ACCESS = 0x01;
  private static final byte CALL = 0x02;
  private static final byte COPY = 0x03;
  private static final byte COMPARE = 0x04;
  private static final byte WRITE = 0x05;
  private static final byte WRITE_UNCHANGED = 0x06;
  private static final byte WRITE_BLOCK = 0x07;
  private static final byte WRITE_STORED_BLOCK = 0x08;
  private static final byte TRANSACTION = 0x09;
  private static final byte PIN_CHECK = 0x0A;

  /** It guards nothing: only the time of checking it matters. */
  private static final byte[] PIN = {0, 0, 0, 0};

  /** The writes of a transaction lie this far apart. */
  private static final short STRIDE = 32;

  private final byte[] operands;
  private final byte[] input;
  private final byte[] stored = new byte[256];
  private final OwnerPIN pin = new OwnerPIN((byte) 127, (byte) PIN.length);

  PlatformLoops(byte[] operands, byte[] input) {
    this.operands = operands;
    this.input = input;
    pin.update(PIN, (short) 0, (byte) PIN.length);
  }

  /** Returns false if there is no such operation. */
  boolean repeat(byte operation, short size, short count, byte[] buffer) {
    short sum = 0;
    switch (operation) {
      case ARITHMETIC:
        for (; count > 0; count--) {
          sum = (short) ((sum >> 8) + (count & 0xFF) - size);
        }
        return true;
      case ACCESS:
        for (; count > 0; count--) {
          buffer[0] = (byte) (input[1] + operands[2]);
          buffer[1] = (byte) (input[3] + buffer[0]);
        }
        return true;
      case CALL:
        for (; count > 0; count--) {
          sum = next(sum);
        }
        return true;
      case COPY:
        for (; count > 0; count--) {
          Util.arrayCopyNonAtomic(operands, (short) 0, input, (short) 0, size);
        }
        return true;
      case COMPARE:
        for (; count > 0; count--) {
          Util.arrayCompare(operands, (short) 1, input, (short) 1, size);
        }
        return true;
      case WRITE:
        for (; count > 0; count--) {
          stored[0] ^= 1;
        }
        return true;
      case WRITE_UNCHANGED:
        for (; count > 0; count--) {
          stored[0] ^= 0;
        }
        return true;
      case WRITE_BLOCK:
        for (; count > 0; count--) {
          Util.arrayCopyNonAtomic(input, (short) (count & 1), stored, (short) 0, size);
        }
        return true;
      case WRITE_STORED_BLOCK:
        for (; count > 0; count--) {
          Util.arrayCopyNonAtomic(operands, (short) (count & 1), stored, (short) 0, size);
        }
        return true;
      case TRANSACTION:
        for (; count > 0; count--) {
          transact(size);
        }
        return true;
      case PIN_CHECK:
        for (; count > 0; count--) {
          pin.check(PIN, (short) 0, (byte) PIN.length);
        }
        return true;
      default:
        return false;
    }
  }

  private short next(short number) {
    return (short) (number + 1);
  }

  private void transact(short writes) {
    JCSystem.beginTransaction();
    for (short i = 0; i < writes; i++) {
      stored[(short) (i * STRIDE)] ^= 1;
    }
    JCSystem.commitTransaction();
  }
}
