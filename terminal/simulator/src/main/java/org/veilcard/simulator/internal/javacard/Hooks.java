package org.veilcard.simulator.internal.javacard;

import java.lang.reflect.Field;
import javacard.framework.JCSystem;

/** What {@link Instrumenter} makes the applet call, beside or in place of single bytecodes. */
public final class Hooks {
  private Hooks() {}

  public static void block(String method, int accesses, int calls, int others, int removed) {
    Hardware.current().tally.block(method, accesses, calls, others, removed);
  }

  public static void nativeCall() {
    Hardware.current().tally.add("native_call", 1);
  }

  /** Each field takes a cell of two bytes. */
  public static void newObject(Object object) {
    Hardware.current().heap.claim(object, 0, Short.BYTES * Fields.of(object).size());
  }

  public static void newArray(Object array) {
    Hardware.current().heap.allocate(array, JCSystem.NOT_A_TRANSIENT_OBJECT);
  }

  /** The JVM has one instruction for arrays of bytes and of booleans. */
  public static void storeByte(Object array, int index, int value) {
    Hardware chip = Hardware.current();
    if (chip.heap.isPersistent(array)) {
      chip.flash.writeSingle(
          array,
          index,
          array instanceof byte[] ? new byte[] {(byte) value} : new boolean[] {value != 0});
    } else if (array instanceof byte[] bytes) {
      bytes[index] = (byte) value;
    } else {
      ((boolean[]) array)[index] = value != 0;
    }
  }

  public static void storeShort(short[] array, int index, int value) {
    Hardware chip = Hardware.current();
    if (chip.heap.isPersistent(array)) {
      chip.flash.writeSingle(array, index, new short[] {(short) value});
    } else {
      array[index] = (short) value;
    }
  }

  public static void storeReference(Object[] array, int index, Object value) {
    Hardware chip = Hardware.current();
    refuseApdu(chip, value);
    if (chip.heap.isPersistent(array)) {
      chip.flash.writeSingle(array, index, new Object[] {value});
    } else {
      array[index] = value;
    }
  }

  public static void putNumber(Object object, int value, Class<?> owner, String name) {
    Field field = Fields.find(owner, name);
    Object boxed;
    if (field.getType() == boolean.class) {
      boxed = value != 0;
    } else if (field.getType() == byte.class) {
      boxed = (byte) value;
    } else {
      boxed = (short) value;
    }
    Hardware.current().flash.writeField(object, field, boxed);
  }

  public static void putReference(Object object, Object value, Class<?> owner, String name) {
    Hardware chip = Hardware.current();
    refuseApdu(chip, value);
    chip.flash.writeField(object, Fields.find(owner, name), value);
  }

  @SuppressWarnings("ReferenceEquality")
  private static void refuseApdu(Hardware chip, Object value) {
    if (value == chip.apdu || value == chip.apdu.getBuffer()) {
      throw new SecurityException("The firewall lets no applet keep the APDU or its buffer.");
    }
  }
}
