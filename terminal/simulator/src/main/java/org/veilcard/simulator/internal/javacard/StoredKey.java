package org.veilcard.simulator.internal.javacard;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import javacard.framework.JCSystem;
import javacard.security.CryptoException;
import javacard.security.Key;

/**
 * A key as a list of parts in the card's memory. Setting a part of a persistent key is a persistent
 * write; a transient key loses all its parts with its RAM.
 */
abstract class StoredKey implements Key {
  /** By JCAlgTest on a J3R180, where AES-128 takes 32 bytes of RAM and RSA-1024 takes 272. */
  private static final int OVERHEAD_BYTES = 16;

  final Hardware chip = Hardware.current();
  private final byte type;
  private final short bits;

  /** Each holds length(2) ‖ value; a length of 0 means unset. */
  private final byte[][] parts;

  private int revision;

  /**
   * Claims the key's memory.
   *
   * @param contentBytes what a real card takes for the parts
   * @param widths the most bytes of each part
   */
  StoredKey(byte type, short bits, byte clearedOn, int contentBytes, int... widths) {
    this.type = type;
    this.bits = bits;
    boolean persistent = clearedOn == JCSystem.NOT_A_TRANSIENT_OBJECT;
    int bytes = OVERHEAD_BYTES + contentBytes;
    chip.heap.claim(this, persistent ? 0 : bytes, persistent ? bytes : 0);
    parts = new byte[widths.length][];
    for (int i = 0; i < widths.length; i++) {
      parts[i] = chip.heap.place(new byte[Short.BYTES + widths[i]], clearedOn, "key");
    }
  }

  @Override
  public final byte getType() {
    return type;
  }

  @Override
  public final short getSize() {
    return bits;
  }

  @Override
  public final boolean isInitialized() {
    for (byte[] part : parts) {
      if (length(part) == 0) {
        return false;
      }
    }
    return true;
  }

  @Override
  public final void clearKey() {
    chip.tally.add("key_clear", 1);
    for (byte[] part : parts) {
      store(part, new byte[part.length]);
    }
  }

  /** Changes whenever the applet changes the key. */
  final int revision() {
    return revision;
  }

  final void set(int index, String term, byte[] array, int offset, int length) {
    chip.tally.add(term, 1);
    byte[] part = parts[index];
    byte[] value = Ranges.copy(array, offset, length);
    CryptoApi.require(
        length > 0 && Short.BYTES + length <= part.length, CryptoException.ILLEGAL_VALUE);
    store(part, ByteBuffer.allocate(part.length).putShort((short) length).put(value).array());
  }

  final short get(int index, byte[] array, int offset) {
    chip.tally.add("key_get", 1);
    return chip.output(part(index), array, offset);
  }

  final byte[] part(int index) {
    byte[] part = parts[index];
    CryptoApi.require(length(part) > 0, CryptoException.UNINITIALIZED_KEY);
    return Ranges.copy(part, Short.BYTES, length(part));
  }

  final BigInteger number(int index) {
    return new BigInteger(1, part(index));
  }

  private void store(byte[] part, byte[] cells) {
    revision++;
    if (chip.heap.isPersistent(part)) {
      chip.flash.write(part, 0, cells, Flash.Kind.TRANSACTED);
    } else {
      System.arraycopy(cells, 0, part, 0, cells.length);
    }
  }

  private static int length(byte[] part) {
    return UtilApi.getShort(part, (short) 0);
  }
}
