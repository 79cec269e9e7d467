package org.veilcard.card;

import java.util.Map;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.Proof;

/**
 * A card's proof, verified.
 *
 * @param prepared whether the card used a prepared showing
 */
public record Showing(Disclosure disclosure, Proof proof, boolean prepared, Transcript transcript) {
  /** Short for {@code disclosure().attributes()}. */
  public Map<String, Object> attributes() {
    return disclosure.attributes();
  }
}
