package org.veilcard.card;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.spi.Octets;

/** The fingerprints of an operator's keys, present and past, for {@link Card#audit}. */
public final class PublishedKeys {
  private final GateRing gates;
  private final List<byte[]> desks;

  PublishedKeys(GateRing gates, List<byte[]> desks) {
    this.gates = gates;
    this.desks = desks;
  }

  /** Reads {@code published.json}, given itself or its folder. */
  public static PublishedKeys read(Path path) {
    return KeyFile.PUBLISHED.read(
        path,
        json ->
            new PublishedKeys(
                GateRing.read(json, Octets.HASH_LENGTH),
                KeyFile.keys(json, KeyFile.DESK_KEYS, 1, Octets.HASH_LENGTH)));
  }

  String toJson() {
    ObjectNode json = gates.writeTo(KeyFile.PUBLISHED.begin());
    KeyFile.putKeys(json, KeyFile.DESK_KEYS, desks);
    return Json.pretty(json);
  }

  /** The fingerprints that a card's key 0, 1 or 2 has had, newest first. */
  List<String> history(int slot) {
    List<byte[]> hashes = slot < GateRing.SLOTS ? gates.history(slot) : desks;
    return hashes.stream().map(HexFormat.of()::formatHex).toList();
  }
}
