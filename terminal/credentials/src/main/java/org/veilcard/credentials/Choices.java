package org.veilcard.credentials;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;

/** Matches what people type against a fixed list, and quotes it safely in messages. */
public final class Choices {
  private static final int LONGEST_QUOTE = 40;

  private Choices() {}

  /** Returns the choice whose {@code toString} is {@code typed}, ignoring case and padding. */
  public static <T> T parse(String what, String typed, T[] choices) {
    for (T choice : choices) {
      if (choice.toString().equalsIgnoreCase(strip(typed))) {
        return choice;
      }
    }
    String known = Arrays.stream(choices).map(Object::toString).collect(joining(", "));
    throw new BadInputException("Unknown " + what + " " + quote(typed) + ". Use one of: " + known);
  }

  /** Drops the space around a word, including the invisible kinds that come with pasted text. */
  public static String strip(String typed) {
    return typed.replaceAll("[\\p{Z}\\u200B\\uFEFF]", " ").strip();
  }

  /** Quotes untrusted text for a message: on one line, short, and without control characters. */
  public static String quote(String text) {
    return quoteWhole(
        text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text);
  }

  /** As {@link #quote}, uncut, for text of a bounded length on which a decision may rest. */
  public static String quoteWhole(String text) {
    return "'" + text.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?") + "'";
  }
}
