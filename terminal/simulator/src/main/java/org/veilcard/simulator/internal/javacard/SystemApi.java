package org.veilcard.simulator.internal.javacard;

import javacard.framework.AID;
import javacard.framework.JCSystem;
import javacard.framework.SystemException;

/** Stands in for {@link JCSystem}. */
public final class SystemApi {
  private SystemApi() {}

  public static boolean[] makeTransientBooleanArray(short length, byte event) {
    return inRam(new boolean[length], event);
  }

  public static byte[] makeTransientByteArray(short length, byte event) {
    return inRam(new byte[length], event);
  }

  public static short[] makeTransientShortArray(short length, byte event) {
    return inRam(new short[length], event);
  }

  public static Object[] makeTransientObjectArray(short length, byte event) {
    return inRam(new Object[length], event);
  }

  public static byte isTransient(Object object) {
    return Hardware.current().heap.clearedOn(object);
  }

  public static short getAvailableMemory(byte type) {
    return (short) Math.min(available(type), Short.MAX_VALUE);
  }

  public static void getAvailableMemory(short[] array, short offset, byte type) {
    int bytes = available(type);
    Hooks.storeShort(array, offset, bytes >> Short.SIZE);
    Hooks.storeShort(array, offset + 1, bytes);
  }

  public static void beginTransaction() {
    Hardware.current().flash.begin();
  }

  public static void commitTransaction() {
    Hardware.current().flash.commit();
  }

  public static void abortTransaction() {
    Hardware.current().flash.abort();
  }

  public static byte getTransactionDepth() {
    return (byte) (Hardware.current().flash.inTransaction() ? 1 : 0);
  }

  public static short getMaxCommitCapacity() {
    return (short) Hardware.current().flash.capacity();
  }

  public static short getUnusedCommitCapacity() {
    return (short) Hardware.current().flash.unusedCapacity();
  }

  public static boolean isObjectDeletionSupported() {
    return true;
  }

  public static void requestObjectDeletion() {
    Hardware.current().heap.requestCollection();
  }

  public static AID getAID() {
    return CardRuntime.aid();
  }

  private static int available(byte type) {
    Heap heap = Hardware.current().heap;
    return switch (type) {
      case JCSystem.MEMORY_TYPE_PERSISTENT -> heap.freePersistent();
      case JCSystem.MEMORY_TYPE_TRANSIENT_RESET, JCSystem.MEMORY_TYPE_TRANSIENT_DESELECT ->
          heap.freeRam();
      default -> throw new SystemException(SystemException.ILLEGAL_VALUE);
    };
  }

  private static <T> T inRam(T array, byte event) {
    if (event != JCSystem.CLEAR_ON_RESET && event != JCSystem.CLEAR_ON_DESELECT) {
      throw new SystemException(SystemException.ILLEGAL_VALUE);
    }
    return Hardware.current().heap.allocate(array, event);
  }
}
