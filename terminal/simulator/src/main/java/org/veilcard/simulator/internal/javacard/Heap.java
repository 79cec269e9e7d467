package org.veilcard.simulator.internal.javacard;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import javacard.framework.JCSystem;
import javacard.framework.SystemException;

/** Which memory each of a card's arrays is in, how much is left, and how worn it is. */
final class Heap {
  /** What an empty J3R180 is reported to have free. */
  private static final int PERSISTENT_BYTES = 164_176;

  /** A guess at what the operating system keeps with each persistent object. */
  private static final int HEADER_BYTES = 8;

  /** One array's place. */
  private static final class Block {
    final byte clearedOn;
    String name;
    int[] writes = {};

    Block(byte clearedOn, String name) {
      this.clearedOn = clearedOn;
      this.name = name;
    }
  }

  /** The room that one object takes. */
  private record Room(int ramBytes, int persistentBytes) {}

  private final int ramBytes;
  private final IntConsumer onAllocation;
  private final IdentityHashMap<Object, Room> objects = new IdentityHashMap<>();
  private final IdentityHashMap<Object, Block> blocks = new IdentityHashMap<>();
  private final Map<String, int[]> fieldWrites = new TreeMap<>();
  private final List<Object> transients = new ArrayList<>();
  private int freeRam;
  private int freePersistent = PERSISTENT_BYTES;
  private boolean sealed;
  private boolean collectionRequested;

  /** The consumer is told the persistent bytes of each new object. */
  Heap(int ramBytes, IntConsumer onAllocation) {
    this.ramBytes = ramBytes;
    this.onAllocation = onAllocation;
    freeRam = ramBytes;
  }

  void allowAllocation(boolean allowed) {
    sealed = !allowed;
  }

  void requestCollection() {
    collectionRequested = true;
  }

  /** If the applet has asked for it, frees every object that the roots do not reach. */
  void collectIfRequested(Collection<?> roots) {
    if (!collectionRequested) {
      return;
    }
    collectionRequested = false;
    objects.keySet().retainAll(Fields.reachableFrom(roots));
    freeRam = ramBytes - objects.values().stream().mapToInt(Room::ramBytes).sum();
    freePersistent =
        PERSISTENT_BYTES - objects.values().stream().mapToInt(Room::persistentBytes).sum();
  }

  int claimedRam() {
    return ramBytes - freeRam;
  }

  int freeRam() {
    return freeRam;
  }

  int freePersistent() {
    return freePersistent;
  }

  int claimedPersistent() {
    return PERSISTENT_BYTES - freePersistent;
  }

  /** Takes room for an object. */
  <T> T claim(T object, int inRam, int persistent) {
    if (sealed) {
      throw new BrokenRule("The applet allocates outside INSTALL and CLAIM.");
    }
    Room room = new Room(inRam, HEADER_BYTES + persistent);
    if (room.ramBytes > freeRam) {
      SystemException.throwIt(SystemException.NO_TRANSIENT_SPACE);
    }
    if (room.persistentBytes > freePersistent) {
      SystemException.throwIt(SystemException.NO_RESOURCE);
    }
    freeRam -= room.ramBytes;
    freePersistent -= room.persistentBytes;
    objects.put(object, room);
    onAllocation.accept(room.persistentBytes);
    return object;
  }

  /** Takes room for an array, in RAM unless {@code clearedOn} is NOT_A_TRANSIENT_OBJECT. */
  <T> T allocate(T array, byte clearedOn) {
    int width = array instanceof byte[] || array instanceof boolean[] ? 1 : 2;
    int bytes = width * Array.getLength(array);
    boolean inRam = clearedOn != JCSystem.NOT_A_TRANSIENT_OBJECT;
    claim(array, inRam ? bytes : 0, inRam ? 0 : bytes);
    return place(array, clearedOn, "array");
  }

  /** Records an array whose room is claimed already, or is the operating system's. */
  <T> T place(T array, byte clearedOn, String kind) {
    blocks.put(array, new Block(clearedOn, kind + " #" + blocks.size()));
    if (clearedOn != JCSystem.NOT_A_TRANSIENT_OBJECT) {
      transients.add(array);
    }
    return array;
  }

  /** Names an array in {@link #wear}. */
  void name(Object array, String name) {
    own(array).name = name;
  }

  byte clearedOn(Object object) {
    Block block = blocks.get(object);
    return block == null ? JCSystem.NOT_A_TRANSIENT_OBJECT : block.clearedOn;
  }

  boolean isPersistent(Object array) {
    return clearedOn(array) == JCSystem.NOT_A_TRANSIENT_OBJECT;
  }

  /** Clears the arrays of an event. A reset deselects too. */
  void clear(byte event) {
    for (Object array : transients) {
      if (event != JCSystem.CLEAR_ON_RESET && clearedOn(array) != event) {
        continue;
      }
      if (array instanceof byte[] bytes) {
        Arrays.fill(bytes, (byte) 0);
      } else if (array instanceof short[] shorts) {
        Arrays.fill(shorts, (short) 0);
      } else if (array instanceof boolean[] flags) {
        Arrays.fill(flags, false);
      } else {
        Arrays.fill((Object[]) array, null);
      }
    }
  }

  void wearCells(Object array, int offset, int length) {
    Block block = own(array);
    if (block.writes.length == 0) {
      block.writes = new int[Array.getLength(array)];
    }
    for (int i = offset; i < offset + length; i++) {
      block.writes[i]++;
    }
  }

  void wearField(String name) {
    fieldWrites.computeIfAbsent(name, unused -> new int[1])[0]++;
  }

  Map<String, int[]> wear() {
    Map<String, int[]> wear = new TreeMap<>();
    fieldWrites.forEach((name, writes) -> wear.put(name, writes.clone()));
    for (Block block : blocks.values()) {
      if (block.writes.length > 0) {
        wear.put(block.name, block.writes.clone());
      }
    }
    return wear;
  }

  void forgetWear() {
    fieldWrites.clear();
    blocks.values().forEach(block -> block.writes = new int[0]);
  }

  private Block own(Object array) {
    Block block = blocks.get(array);
    if (block == null) {
      throw new BrokenRule("The applet writes to a static array, which all cards here share.");
    }
    return block;
  }
}
