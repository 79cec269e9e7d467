package org.veilcard.simulator.internal.javacard;

import java.util.Arrays;
import javacard.framework.JCSystem;
import javacard.framework.PIN;
import javacard.framework.PINException;

/** Stands in for {@link javacard.framework.OwnerPIN}. */
public final class Pin implements PIN {
  private static final int TRIES = 0;
  private static final int LENGTH = 1;
  private static final int VALUE = 2;
  private static final int RAM_BYTES = 2;

  private final Hardware chip = Hardware.current();
  private final byte tryLimit;
  final boolean[] validated;

  /** Tries left(1) ‖ length(1) ‖ value, padded with zeros. Card files hold these bytes. */
  final byte[] cells;

  public Pin(byte tryLimit, byte maxLength) {
    if (tryLimit < 1 || maxLength < 1) {
      PINException.throwIt(PINException.ILLEGAL_VALUE);
    }
    this.tryLimit = tryLimit;
    validated = chip.heap.allocate(new boolean[RAM_BYTES], JCSystem.CLEAR_ON_RESET);
    cells = chip.heap.allocate(new byte[VALUE + maxLength], JCSystem.NOT_A_TRANSIENT_OBJECT);
    cells[TRIES] = tryLimit;
    cells[LENGTH] = maxLength;
  }

  @Override
  public byte getTriesRemaining() {
    return cells[TRIES];
  }

  /** The try is deducted before the comparison, and no transaction gives it back. */
  @Override
  public boolean check(byte[] pin, short offset, byte length) {
    chip.tally.add("pin_check", 1);
    validated[0] = false;
    if (cells[TRIES] == 0) {
      return false;
    }
    setTries(cells[TRIES] - 1);
    if (!Arrays.equals(
        Ranges.copy(pin, offset, length), Ranges.copy(cells, VALUE, cells[LENGTH]))) {
      return false;
    }
    setTries(tryLimit);
    validated[0] = true;
    return true;
  }

  @Override
  public boolean isValidated() {
    return validated[0];
  }

  @Override
  public void reset() {
    validated[0] = false;
  }

  /** Unlike a check, an update is part of an open transaction. */
  public void update(byte[] pin, short offset, byte length) {
    if (length > cells.length - VALUE) {
      PINException.throwIt(PINException.ILLEGAL_VALUE);
    }
    byte[] next = new byte[cells.length];
    next[TRIES] = tryLimit;
    next[LENGTH] = length;
    System.arraycopy(pin, offset, next, VALUE, length);
    validated[0] = false;
    chip.flash.writeBlock(cells, 0, next, Flash.Kind.ATOMIC, false);
  }

  public void resetAndUnblock() {
    validated[0] = false;
    chip.tally.add("write_single", 1);
    setTries(tryLimit);
  }

  private void setTries(int tries) {
    chip.flash.write(cells, TRIES, new byte[] {(byte) tries}, Flash.Kind.IMMEDIATE);
  }
}
