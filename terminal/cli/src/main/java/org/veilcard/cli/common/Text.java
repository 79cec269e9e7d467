package org.veilcard.cli.common;

import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Small pieces of output. */
public final class Text {
  /** Controls, line breaks and direction overrides, with which a value could forge other lines. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

  private Text() {}

  /** A value from a card, a file or a user, made safe to write to a terminal. */
  public static String printable(Object value) {
    return UNPRINTABLE
        .matcher(value.toString())
        .replaceAll(m -> Matcher.quoteReplacement("\\u%04X".formatted((int) m.group().charAt(0))));
  }

  /** {@code 1 token}, {@code 2 tokens}. */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  /** Items between commas, or {@code empty} in place of none. */
  public static String list(Collection<?> items, String empty) {
    return items.isEmpty()
        ? empty
        : items.stream().map(Text::printable).collect(Collectors.joining(", "));
  }

  /** {@code zone = 2, born = 1990-01-31}. */
  public static String values(Map<String, ?> values, String empty) {
    return list(
        values.entrySet().stream().map(e -> e.getKey() + " = " + e.getValue()).toList(), empty);
  }

  /** A line of a two-column report. */
  public static String row(String label, Object value) {
    return "%-12s%s\n".formatted(label, value);
  }

  public static String hex(byte[] bytes) {
    return HexFormat.of().withUpperCase().formatHex(bytes);
  }

  /** A JSON object from alternating names and values, in their order. */
  public static Map<String, Object> object(Object... fields) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < fields.length; i += 2) {
      object.put((String) fields[i], fields[i + 1]);
    }
    return object;
  }

  /** The first line of a message, and the rest on a second. */
  static String twoLines(String message) {
    List<String> lines = message.strip().lines().map(String::strip).map(Text::printable).toList();
    String text =
        lines.size() < 2
            ? String.join("", lines)
            : lines.get(0)
                + System.lineSeparator()
                + String.join(" ", lines.subList(1, lines.size()));
    return text.matches("(?s).*[.?!]") ? text : text + ".";
  }
}
