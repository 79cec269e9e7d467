package org.veilcard.ticketing.office;

import java.time.LocalDate;
import org.veilcard.ticketing.fares.PassTerms;

/** The pass on a card. The books keep it as text, which spares the desk a showing at each visit. */
public record CardPass(int season, PassTerms terms) {
  /** Undoes {@link #text}. */
  static CardPass parse(String text) {
    String[] parts = text.split(" ", 3);
    return new CardPass(
        Integer.parseInt(parts[0]), PassTerms.parse(parts[2], LocalDate.parse(parts[1])));
  }

  String text() {
    return season + " " + terms.expiry() + " " + terms.areaText();
  }
}
