package org.veilcard.credentials;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.veilcard.credentials.spi.Octets;

/** Strict reading of JSON objects. Each fault is a {@link BadInputException} naming the field. */
public final class Json {
  private static final ObjectMapper MAPPER =
      new ObjectMapper(
              JsonFactory.builder()
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(16)
                          .maxNumberLength(2000)
                          .build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** As {@link #parse(String)}, for a message in UTF-8 that is refused beyond a length. */
  public static JsonNode parse(byte[] message, int maxBytes) {
    requireWithin(message.length, maxBytes);
    return parse(TextFiles.utf8(ByteBuffer.wrap(message)));
  }

  /** As {@link #parse(String)}, for a message that is refused beyond a length. */
  public static JsonNode parse(String message, int maxBytes) {
    requireWithin(message.length(), maxBytes);
    return parse(message);
  }

  private static void requireWithin(int length, int maxBytes) {
    if (length > maxBytes) {
      throw new BadInputException("It is larger than the limit of " + maxBytes + " bytes");
    }
  }

  /** Parses one JSON object, with no field repeated and nothing after it. */
  public static JsonNode parse(String text) {
    String clean = TextFiles.withoutBom(text).stripTrailing();
    if (clean.isEmpty()) {
      throw new BadInputException("It is empty");
    }
    try {
      return requireObject(MAPPER.readTree(clean));
    } catch (JsonProcessingException e) {
      // Jackson's message quotes the input, which may be a private key.
      JsonLocation at = e.getLocation();
      boolean ended = at != null && at.getCharOffset() >= clean.length();
      throw new BadInputException(
          ended && clean.stripLeading().startsWith("{")
              ? "It is truncated: the JSON ends too early"
              : "It is not valid JSON" + (at == null ? "" : " at line " + at.getLineNr()));
    }
  }

  /** Returns indented JSON with a final newline, the same on every platform. */
  public static String pretty(JsonNode json) {
    return json.toPrettyString().replace("\r\n", "\n") + "\n";
  }

  /** Checks the field {@code format}. Call it first, as a newer format may have other fields. */
  public static void requireFormat(JsonNode json, int supported) {
    JsonNode format = field(json, "format");
    if (!format.isInt() || format.intValue() < 1) {
      throw wrong("format", "a version number");
    }
    if (format.intValue() > supported) {
      throw new BadInputException(
          "It has format " + format + ", which is newer than this version reads. Upgrade Veilcard");
    }
  }

  /** Checks that an object has these fields and no others. */
  public static void requireFields(JsonNode json, String... names) {
    allowFields(json, names);
    List.of(names).forEach(name -> field(json, name));
  }

  /** Checks that an object has no fields but these. */
  public static void allowFields(JsonNode json, String... names) {
    List<String> expected = List.of(names);
    requireObject(json)
        .fieldNames()
        .forEachRemaining(
            name -> {
              if (!expected.contains(name)) {
                throw new BadInputException("The field " + Choices.quote(name) + " is unknown");
              }
            });
  }

  public static JsonNode requireObject(JsonNode json) {
    if (!json.isObject()) {
      throw new BadInputException("A JSON object was expected");
    }
    return json;
  }

  public static JsonNode field(JsonNode json, String name) {
    JsonNode value = requireObject(json).get(name);
    if (value == null) {
      throw new BadInputException("The field '" + name + "' is missing");
    }
    return value;
  }

  public static String text(JsonNode json, String name) {
    if (!field(json, name).isTextual()) {
      throw wrong(name, "a string");
    }
    return field(json, name).textValue();
  }

  /** Reads a whole number of at most 64 bits. */
  public static long integer(JsonNode json, String name) {
    JsonNode value = field(json, name);
    if (!value.isIntegralNumber() || !value.canConvertToLong()) {
      throw wrong(name, "a whole number");
    }
    return value.longValue();
  }

  public static boolean bool(JsonNode json, String name) {
    if (!field(json, name).isBoolean()) {
      throw wrong(name, "true or false");
    }
    return field(json, name).booleanValue();
  }

  /** Reads a field that is false if it is left out. */
  public static boolean flag(JsonNode json, String name) {
    return json.has(name) && bool(json, name);
  }

  public static JsonNode array(JsonNode json, String name) {
    if (!field(json, name).isArray()) {
      throw wrong(name, "a list");
    }
    return field(json, name);
  }

  /** Reads a list that is empty if it is left out. */
  public static List<JsonNode> items(JsonNode json, String name) {
    return json.has(name) ? array(json, name).valueStream().toList() : List.of();
  }

  /** As {@link #items}, for strings. */
  public static List<String> texts(JsonNode json, String name) {
    if (!items(json, name).stream().allMatch(JsonNode::isTextual)) {
      throw wrong(name, "a list of strings");
    }
    return items(json, name).stream().map(JsonNode::textValue).toList();
  }

  /** Reads an object whose members are all strings. */
  public static Map<String, String> textsByName(JsonNode json, String name) {
    JsonNode members = requireObject(field(json, name));
    Map<String, String> texts = new LinkedHashMap<>();
    members.fieldNames().forEachRemaining(member -> texts.put(member, text(members, member)));
    return texts;
  }

  public static byte[] hex(JsonNode json, String name) {
    String digits = text(json, name);
    try {
      return HexFormat.of().parseHex(digits);
    } catch (IllegalArgumentException e) {
      throw wrong(name, "hexadecimal");
    }
  }

  /** Reads a field that holds a number as gabi writes it: in base64, or as a bare decimal. */
  public static BigInteger number(JsonNode json, String name) {
    return asNumber(field(json, name), name);
  }

  /** As {@link #number}, for a value already taken from the field {@code name}. */
  public static BigInteger asNumber(JsonNode value, String name) {
    if (value.isIntegralNumber() && value.bigIntegerValue().signum() >= 0) {
      return value.bigIntegerValue();
    }
    if (!value.isTextual()) {
      throw wrong(name, "an unsigned number");
    }
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(value.textValue());
    } catch (IllegalArgumentException e) {
      throw wrong(name, "a number in base64");
    }
    // The decoder ignores spare bits, which would let a changed text pass as the same number.
    if (!Base64.getEncoder().encodeToString(bytes).equals(value.textValue())) {
      throw wrong(name, "a number in padded base64");
    }
    return Octets.number(bytes);
  }

  /** Writes a number as gabi does: its minimal bytes in padded base64. */
  public static String base64(BigInteger number) {
    if (number.signum() < 0) {
      throw new BadInputException("A negative number has no JSON form");
    }
    return Base64.getEncoder().encodeToString(Octets.minimal(number));
  }

  private static BadInputException wrong(String name, String expected) {
    return new BadInputException("The field " + Choices.quote(name) + " must be " + expected);
  }
}
