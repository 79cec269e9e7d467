package org.veilcard.card;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.TextFiles;

/** The three files of an operator's folder. Each lists its keys newest first. */
enum KeyFile {
  GATE,
  DESK,
  PUBLISHED;

  static final String GATE_KEYS = "gate_keys";
  static final String DESK_KEYS = "desk_keys";

  private static final int FORMAT = 1;
  private static final int MAX_BYTES = 1 << 20;

  String fileName() {
    return kind() + ".json";
  }

  /** Reads this file, given itself or its folder. */
  <T> T read(Path path, Function<JsonNode, T> parser) {
    Path file = Files.isDirectory(path) ? path.resolve(fileName()) : path;
    return TextFiles.parse(
        file,
        MAX_BYTES,
        text -> {
          JsonNode json = Json.parse(text);
          Json.requireFormat(json, FORMAT);
          if (!kind().equals(json.path("kind").asText())) {
            throw new BadInputException("It is not an operator's " + fileName());
          }
          return parser.apply(json);
        });
  }

  /** The start of this file's content. */
  ObjectNode begin() {
    return Json.object().put("format", FORMAT).put("kind", kind());
  }

  static void putKeys(ObjectNode json, String field, List<byte[]> keys) {
    ArrayNode array = json.putArray(field);
    keys.forEach(key -> array.add(HexFormat.of().formatHex(key)));
  }

  /** Reads a list of at least {@code least} byte strings. */
  static List<byte[]> keys(JsonNode json, String field, int least) {
    List<byte[]> keys = new ArrayList<>();
    for (JsonNode key : Json.array(json, field)) {
      keys.add(Json.hex(Json.object().set(field, key), field));
    }
    if (keys.size() < least) {
      throw new BadInputException("The field '" + field + "' lacks a key");
    }
    return List.copyOf(keys);
  }

  /** As {@link #keys(JsonNode, String, int)}, for strings of one width. */
  static List<byte[]> keys(JsonNode json, String field, int least, int width) {
    List<byte[]> keys = keys(json, field, least);
    if (keys.stream().anyMatch(key -> key.length != width)) {
      throw new BadInputException(
          "Each entry of '" + field + "' must have " + 2 * width + " hexadecimal digits");
    }
    return keys;
  }

  private String kind() {
    return name().toLowerCase(Locale.ROOT);
  }
}
