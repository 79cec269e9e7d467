package org.veilcard.simulator.internal.javacard;

import javacard.framework.JCSystem;
import javacard.security.CryptoException;
import javacard.security.Key;
import org.jspecify.annotations.Nullable;

/**
 * The key of an engine. What a card does with a key that changed since {@code init} is undefined,
 * so here it is refused, and the applet pays for a new {@code init}.
 */
final class KeySlot<K extends StoredKey> {
  private final Class<K> kind;

  /** Stands for whatever a chip writes into an engine when it is initialised. */
  private final byte[] cell;

  private final Heap heap = Hardware.current().heap;
  private @Nullable K key;
  private int revision;

  KeySlot(Class<K> kind) {
    this.kind = kind;
    cell =
        heap.place(
            new byte[1], JCSystem.NOT_A_TRANSIENT_OBJECT, "init with " + kind.getSimpleName());
  }

  /** Empties the slot, and returns the candidate if it is complete and of the right kind. */
  K vet(Key candidate) {
    key = null;
    CryptoApi.require(kind.isInstance(candidate), CryptoException.ILLEGAL_VALUE);
    CryptoApi.require(candidate.isInitialized(), CryptoException.UNINITIALIZED_KEY);
    return kind.cast(candidate);
  }

  void fill(K vetted) {
    heap.wearCells(cell, 0, 1);
    key = vetted;
    revision = vetted.revision();
  }

  K key() {
    if (key == null) {
      throw new CryptoException(CryptoException.INVALID_INIT);
    }
    CryptoApi.require(key.isInitialized(), CryptoException.UNINITIALIZED_KEY);
    CryptoApi.require(key.revision() == revision, CryptoException.INVALID_INIT);
    return key;
  }
}
