package org.veilcard.ticketing.desk;

import java.util.List;
import java.util.stream.Stream;

/**
 * What the desk tells after working with a card.
 *
 * @param holds what is on the card now; empty if the desk did not look
 * @param letter secrets to hand to the rider
 */
public record Receipt(
    List<String> done, List<String> warnings, List<String> holds, List<Secret> letter) {
  public static final String PIN = "PIN";
  public static final String HOLDER_CODE = "Holder code";

  public record Secret(String label, String value) {}

  public static Receipt warning(String warning) {
    return warnings(List.of(warning));
  }

  static Receipt warnings(List<String> warnings) {
    return new Receipt(List.of(), warnings, List.of(), List.of());
  }

  public static Receipt of(String done, Secret... letter) {
    return new Receipt(List.of(done), List.of(), List.of(), List.of(letter));
  }

  /** Whether the letter lets the rider claim the card. */
  public boolean hasHolderCode() {
    return letter.stream().anyMatch(secret -> secret.label().equals(HOLDER_CODE));
  }

  Receipt and(Receipt more) {
    return new Receipt(
        join(done, more.done),
        join(warnings, more.warnings),
        join(holds, more.holds),
        join(letter, more.letter));
  }

  private static <T> List<T> join(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
