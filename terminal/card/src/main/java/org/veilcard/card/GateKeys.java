package org.veilcard.card;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.channel.ChannelKey;
import org.veilcard.credentials.Json;

/** What a gate holds: the two current gate keys. They cannot issue, or read guarded attributes. */
public final class GateKeys {
  private final GateRing ring;

  GateKeys(GateRing ring) {
    this.ring = ring.current();
  }

  /** Reads {@code gate.json}, given itself or its folder. */
  public static GateKeys read(Path path) {
    return KeyFile.GATE.read(path, json -> new GateKeys(GateRing.read(json, Aes.BLOCK)));
  }

  /** The number of the newest key, which each rotation raises by one. */
  public int generation() {
    return ring.generation();
  }

  String toJson() {
    return Json.pretty(ring.writeTo(KeyFile.GATE.begin()));
  }

  List<ChannelKey> channelKeys() {
    return IntStream.range(0, GateRing.SLOTS)
        .mapToObj(i -> ChannelKey.gate(ring.slot(i), ring.keys().get(i)))
        .toList();
  }
}
