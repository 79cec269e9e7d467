package org.veilcard.bench.calibration;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.veilcard.card.Timing;
import org.veilcard.csv.Spreadsheet;
import org.veilcard.simulator.meter.Chip;
import org.veilcard.simulator.meter.ReaderLink;

/**
 * What a calibration found.
 *
 * @param usual the platform's built-in list, which fills in the terms that were not timed
 * @param basis where the times came from: only a physical card gives measured ones
 * @param timed each price in milliseconds, as it is on this link
 * @param lacking the terms whose operation the chip refused
 */
public record CalibratedPrices(
    Chip usual,
    ReaderLink link,
    Timing.Basis basis,
    Map<String, Double> timed,
    List<String> lacking) {
  private static final MathContext DIGITS = new MathContext(4);

  /** Copies the collections. */
  public CalibratedPrices {
    timed = Collections.unmodifiableMap(new TreeMap<>(timed));
    lacking = List.copyOf(lacking);
  }

  /** The word in the column {@code basis} of each timed row. */
  public String basisLabel() {
    return basis.name().toLowerCase(Locale.ROOT);
  }

  /** The sentence that says what these prices are worth. */
  public String caveat() {
    return switch (basis) {
      case MEASURED -> "Measured on a physical card, with a clock around each command.";
      case MODELLED ->
          "Modelled, not measured: these are the prices that the simulated card was given.";
      case SIMULATOR -> "Simulator time: a clock around a simulated card, which describes no chip.";
    };
  }

  /**
   * The list as {@link Chip#load} reads it.
   *
   * @param facts what to say about the card and the reader, in comments at the top
   */
  public String toCsv(Map<String, String> facts) {
    StringBuilder head =
        new StringBuilder(comment("Prices in milliseconds from 'veilcard card calibrate'."));
    head.append(comment(caveat()));
    facts.forEach((name, value) -> head.append(comment(name + ": " + value)));
    head.append(comment("link: " + link.label()));
    head.append(
        comment(
            "refused by the chip: " + (lacking.isEmpty() ? "nothing" : String.join(" ", lacking))));

    List<List<Object>> rows = new ArrayList<>();
    int rate = link.contactless() ? Integer.parseInt(link.id()) : 0;
    rows.add(
        List.of(
            Chip.TIMED_LINK, rate, basisLabel(), "Not milliseconds: the link; 0 is the contacts"));
    rows.add(
        link.contactless()
            ? List.of(Chip.FACTOR, 1, basisLabel(), "Not milliseconds: all was timed in the field")
            : borrowed(Chip.FACTOR));
    timed.forEach((term, ms) -> rows.add(List.of(term, rounded(ms), basisLabel(), "")));
    usual.terms().stream()
        .filter(term -> !timed.containsKey(term))
        .forEach(term -> rows.add(borrowed(term)));
    return head + Spreadsheet.text(List.of("term", "ms", "basis", "note"), rows);
  }

  private List<Object> borrowed(String term) {
    String why = lacking.contains(term) ? "Refused by the chip" : "Not timed";
    return List.of(
        term, BigDecimal.valueOf(usual.price(term).ms()), "guess", why + ": from " + usual.name());
  }

  /** To four digits, and to a nanosecond at most, so that no price needs an exponent. */
  private static BigDecimal rounded(double ms) {
    BigDecimal price =
        BigDecimal.valueOf(ms).round(DIGITS).setScale(6, RoundingMode.HALF_UP).stripTrailingZeros();
    return price.setScale(Math.max(0, price.scale()), RoundingMode.UNNECESSARY);
  }

  /** A reader's name must not start another line, nor another cell in a spreadsheet. */
  private static String comment(String text) {
    return "# " + text.replaceAll("[\\p{C}\\p{Zl}\\p{Zp},;|\"]+ ?", " ") + "\r\n";
  }
}
