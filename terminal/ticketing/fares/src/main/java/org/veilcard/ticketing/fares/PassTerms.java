package org.veilcard.ticketing.fares;

import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.veilcard.credentials.Disclosure;

/**
 * What a pass says to a gate.
 *
 * @param label as in {@link Area#label}
 * @param firstDay only on a pass that was put on its card before it began. Any other is valid from
 *     the moment it is issued, and a date would only set its holder apart.
 */
public record PassTerms(String label, Optional<LocalDate> firstDay, LocalDate expiry) {
  /** The first day rides in the area's text, in a form with which no label starts. */
  private static final Pattern DATED =
      Pattern.compile("\\|(\\d{4}-\\d\\d-\\d\\d)\\|(.*)", Pattern.DOTALL);

  /** Reads a verified showing of {@link Season#passRequest}. */
  public static PassTerms of(Disclosure shown) {
    return parse(shown.text(Season.AREA), shown.date(Season.EXPIRY));
  }

  /** Undoes {@link #areaText}. */
  public static PassTerms parse(String areaText, LocalDate expiry) {
    Matcher dated = DATED.matcher(areaText);
    return dated.matches()
        ? new PassTerms(dated.group(2), Optional.of(LocalDate.parse(dated.group(1))), expiry)
        : new PassTerms(areaText, Optional.empty(), expiry);
  }

  public String areaText() {
    return firstDay.map(day -> "|" + day + "|").orElse("") + label;
  }

  /** The attributes to issue. */
  public Map<String, Object> values() {
    return Map.of(Season.AREA, areaText(), Season.EXPIRY, expiry);
  }

  public boolean hasBegun(LocalDate day) {
    return firstDay.filter(day::isBefore).isEmpty();
  }
}
