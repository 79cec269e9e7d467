package org.veilcard.server.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Json;

/** The form in which OAuth writes parameters, in a URL's query and in a POST. */
public final class Forms {
  private Forms() {}

  public static String encode(Map<String, String> fields) {
    return fields.entrySet().stream()
        .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
        .collect(Collectors.joining("&"));
  }

  /** Reads the query of a link, or throws {@link BadInputException}. */
  public static Map<String, String> ofLink(String link) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (String field : link.strip().substring(link.strip().indexOf('?') + 1).split("&", -1)) {
      String[] parts = field.split("=", 2);
      try {
        if (parts.length == 2 && fields.put(parts[0], URLDecoder.decode(parts[1], UTF_8)) != null) {
          throw new IllegalArgumentException("a parameter is repeated");
        }
      } catch (IllegalArgumentException e) {
        throw damaged(e);
      }
    }
    return fields;
  }

  /** Reads a link's parameter that holds JSON, or throws {@link BadInputException}. */
  public static JsonNode jsonOfLink(String value) {
    try {
      return Json.parse(value);
    } catch (BadInputException e) {
      throw damaged(e);
    }
  }

  private static BadInputException damaged(Exception cause) {
    return new BadInputException(
        "The link is cut short or damaged. Copy all of it, and put it in quotes", cause);
  }
}
