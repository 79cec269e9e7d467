package org.veilcard.simulator.internal.javacard;

import java.util.Arrays;

/** Stands in for {@link javacard.framework.Util}. */
public final class UtilApi {
  private UtilApi() {}

  public static short arrayCopy(byte[] from, short start, byte[] to, short offset, short length) {
    return copy(from, start, to, offset, length, Flash.Kind.ATOMIC);
  }

  public static short arrayCopyNonAtomic(
      byte[] from, short start, byte[] to, short offset, short length) {
    return copy(from, start, to, offset, length, Flash.Kind.NON_ATOMIC);
  }

  public static short arrayFill(byte[] array, short offset, short length, byte value) {
    return fill(array, offset, length, value, Flash.Kind.ATOMIC);
  }

  public static short arrayFillNonAtomic(byte[] array, short offset, short length, byte value) {
    return fill(array, offset, length, value, Flash.Kind.NON_ATOMIC);
  }

  /** Bytes compare as signed numbers, and all of them are charged. */
  public static byte arrayCompare(byte[] a, short aOffset, byte[] b, short bOffset, short length) {
    Ranges.check(a, aOffset, length);
    Ranges.check(b, bOffset, length);
    Hardware.current().tally.add("native_compare_byte", length);
    return (byte)
        Integer.signum(Arrays.compare(a, aOffset, aOffset + length, b, bOffset, bOffset + length));
  }

  public static short makeShort(byte high, byte low) {
    return (short) (high << 8 | (low & 0xFF));
  }

  public static short getShort(byte[] array, short offset) {
    return makeShort(array[offset], array[offset + 1]);
  }

  public static short setShort(byte[] array, short offset, short value) {
    Hardware chip = Hardware.current();
    byte[] bytes = {(byte) (value >> 8), (byte) value};
    if (chip.heap.isPersistent(array)) {
      chip.flash.writeSingle(array, offset, bytes);
    } else {
      System.arraycopy(bytes, 0, array, offset, bytes.length);
    }
    return (short) (offset + bytes.length);
  }

  private static short copy(
      byte[] from, int start, byte[] to, int offset, int length, Flash.Kind kind) {
    byte[] bytes = Ranges.copy(from, start, length);
    return put(bytes, to, offset, kind, Hardware.current().heap.isPersistent(from));
  }

  private static short fill(byte[] array, int offset, int length, byte value, Flash.Kind kind) {
    byte[] bytes = Ranges.copy(array, offset, length);
    Arrays.fill(bytes, value);
    return put(bytes, array, offset, kind, false);
  }

  private static short put(
      byte[] bytes, byte[] array, int offset, Flash.Kind kind, boolean fromPersistent) {
    Ranges.check(array, offset, bytes.length);
    Hardware chip = Hardware.current();
    if (chip.heap.isPersistent(array)) {
      chip.flash.writeBlock(array, offset, bytes, kind, fromPersistent);
    } else {
      chip.tally.add("native_copy_byte", bytes.length);
      System.arraycopy(bytes, 0, array, offset, bytes.length);
    }
    return (short) (offset + bytes.length);
  }
}
