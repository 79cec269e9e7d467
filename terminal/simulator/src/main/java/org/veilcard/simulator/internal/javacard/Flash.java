package org.veilcard.simulator.internal.javacard;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import javacard.framework.TransactionException;
import org.jspecify.annotations.Nullable;

/** Every write to persistent memory: its price, its wear, its undoing, and the cut after it. */
final class Flash {
  /** How a write stands to transactions and to a cut in its midst. */
  enum Kind {
    /** All or nothing, and part of an open transaction. */
    ATOMIC,
    /** Part of an open transaction, and otherwise open to tearing: a key's value. */
    TRANSACTED,
    /** All or nothing, but never undone: a PIN's try counter. */
    IMMEDIATE,
    /** Open to tearing, and never undone. */
    NON_ATOMIC
  }

  private static final int BLOCK_BYTES = 256;

  /** A guess at the address and length that the commit buffer keeps with each write. */
  private static final int ENTRY_BYTES = 4;

  private final Heap heap;
  private final CommandWork tally;
  private final int capacity;
  private final int mostWrites;
  private final Deque<Runnable> undo = new ArrayDeque<>();
  private Power power = new Power();
  private boolean inTransaction;
  private int used;

  Flash(Heap heap, CommandWork tally, int commitCapacity, int mostWrites) {
    this.mostWrites = mostWrites;
    this.heap = heap;
    this.tally = tally;
    this.capacity = commitCapacity;
  }

  void connect(Power supply) {
    power = supply;
  }

  boolean inTransaction() {
    return inTransaction;
  }

  int capacity() {
    return capacity;
  }

  int unusedCapacity() {
    return capacity - used;
  }

  void begin() {
    if (inTransaction) {
      TransactionException.throwIt(TransactionException.IN_PROGRESS);
    }
    tally.add("transaction_begin", 1);
    inTransaction = true;
  }

  /** Committing is a write of its own: a cut right after it finds the new state. */
  void commit() {
    end();
    undo.clear();
    rollBack();
    power.afterWrite();
  }

  void abort() {
    end();
    rollBack();
  }

  /** Undoes and closes the open transaction, if there is one. */
  void rollBack() {
    while (!undo.isEmpty()) {
      undo.pop().run();
    }
    inTransaction = false;
    used = 0;
  }

  /** Stores one element, or one short in a byte array; {@code values} is of the array's type. */
  void writeSingle(Object array, int offset, Object values) {
    Object old = slice(array, offset, Array.getLength(values));
    chargeSingle(Objects.deepEquals(old, values));
    write(array, offset, values, Kind.ATOMIC);
  }

  void writeBlock(byte[] array, int offset, byte[] values, Kind kind, boolean fromPersistent) {
    if (values.length == 0) {
      return;
    }
    int blocks = (values.length + BLOCK_BYTES - 1) / BLOCK_BYTES;
    tally.add(fromPersistent ? "write_block_from_persistent" : "write_block", blocks);
    if (inTransaction && kind == Kind.ATOMIC) {
      tally.add("transaction_write", blocks);
    }
    write(array, offset, values, kind);
  }

  /** A write whose price is part of the caller's. */
  void write(Object array, int offset, Object values, Kind kind) {
    power.beforeWrite();
    int length = Array.getLength(values);
    Object old = slice(array, offset, length);
    boolean logged = inTransaction && (kind == Kind.ATOMIC || kind == Kind.TRANSACTED);
    if (logged) {
      log(Math.max(length, Short.BYTES), () -> System.arraycopy(old, 0, array, offset, length));
    } else if (kind == Kind.ATOMIC) {
      requireRoom(length);
    }
    heap.wearCells(array, offset, length);
    boolean tears = (kind == Kind.NON_ATOMIC || kind == Kind.TRANSACTED) && power.tearsNextWrite();
    System.arraycopy(values, 0, array, offset, tears ? length / 2 : length);
    power.afterWrite();
  }

  void writeField(Object object, Field field, @Nullable Object value) {
    power.beforeWrite();
    Object old = Fields.get(field, object);
    chargeSingle(Objects.equals(old, value));
    if (inTransaction) {
      log(Short.BYTES, () -> Fields.set(field, object, old));
    }
    heap.wearField(field.getDeclaringClass().getSimpleName() + "." + field.getName());
    Fields.set(field, object, value);
    power.afterWrite();
  }

  /** A new object is written like a block, and exists only if the power lasts until after that. */
  void writeNewObject(int bytes) {
    power.beforeWrite();
    if (inTransaction) {
      throw new BrokenRule("The applet allocates inside a transaction.");
    }
    tally.add("write_block", (bytes + BLOCK_BYTES - 1) / BLOCK_BYTES);
    power.afterWrite();
  }

  private void end() {
    power.beforeWrite();
    if (!inTransaction) {
      TransactionException.throwIt(TransactionException.NOT_IN_PROGRESS);
    }
    tally.add("transaction_commit", 1);
  }

  private void chargeSingle(boolean unchanged) {
    tally.add(unchanged ? "write_single_unchanged" : "write_single", 1);
    if (inTransaction && !unchanged) {
      tally.add("transaction_write", 1);
    }
  }

  private void log(int bytes, Runnable restore) {
    if (undo.size() == mostWrites) {
      throw new BrokenRule("A transaction has more than " + mostWrites + " writes.");
    }
    requireRoom(bytes);
    used += ENTRY_BYTES + bytes;
    undo.push(restore);
  }

  private void requireRoom(int bytes) {
    if (ENTRY_BYTES + bytes > unusedCapacity()) {
      TransactionException.throwIt(TransactionException.BUFFER_FULL);
    }
  }

  private static Object slice(Object array, int offset, int length) {
    Object slice = Array.newInstance(array.getClass().getComponentType(), length);
    System.arraycopy(array, offset, slice, 0, length);
    return slice;
  }
}
