package org.veilcard.card;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Json;

/**
 * Gate keys, or their hashes, newest first. They take turns in a card's two slots, so a new key
 * replaces the older of the two that gates use.
 *
 * @param generation the number of the newest key, from 0
 */
record GateRing(int generation, List<byte[]> keys) {
  static final int SLOTS = 2;

  private static final String GENERATION = "gate_generation";

  static GateRing read(JsonNode json, int width) {
    JsonNode generation = Json.field(json, GENERATION);
    List<byte[]> keys = KeyFile.keys(json, KeyFile.GATE_KEYS, SLOTS, width);
    if (!generation.isInt() || generation.intValue() < keys.size() - 1) {
      throw new BadInputException("The field '" + GENERATION + "' must number the newest key");
    }
    return new GateRing(generation.intValue(), keys);
  }

  ObjectNode writeTo(ObjectNode json) {
    KeyFile.putKeys(json.put(GENERATION, generation), KeyFile.GATE_KEYS, keys);
    return json;
  }

  /** The card's slot for the key at a position of the list. */
  int slot(int position) {
    return (generation - position) % SLOTS;
  }

  /** The keys that a slot has held, newest first. */
  List<byte[]> history(int slot) {
    return IntStream.range(0, keys.size())
        .filter(i -> slot(i) == slot)
        .mapToObj(keys::get)
        .toList();
  }

  GateRing current() {
    return new GateRing(generation, keys.subList(0, SLOTS));
  }

  GateRing with(byte[] newest) {
    return new GateRing(generation + 1, Stream.concat(Stream.of(newest), keys.stream()).toList());
  }

  GateRing map(UnaryOperator<byte[]> function) {
    return new GateRing(generation, keys.stream().map(function).toList());
  }
}
