package org.veilcard.card;

import java.util.List;

/** Gives tests the bytes of keys, as an operator or a thief has them. */
public final class BareKeys {
  private BareKeys() {}

  /** A card's keys 0 to 3. */
  public static List<byte[]> of(DeskKeys keys, HolderCode code) {
    List<byte[]> fleet = keys.cardKeys();
    return List.of(fleet.get(0), fleet.get(1), fleet.get(2), code.key());
  }
}
