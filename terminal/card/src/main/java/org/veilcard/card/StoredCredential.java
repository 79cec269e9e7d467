package org.veilcard.card;

import java.util.List;
import org.veilcard.credentials.Attribute;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Scheme;

/**
 * A credential as its card lists it. Names come from the card's label, which may be cut short.
 *
 * @param typeId as in {@link PublicIssuer#typeId}
 * @param keyFingerprint as in {@link PublicIssuer#keyFingerprint}
 * @param tokens the tokens left, prepared or not, in a scheme that uses them
 */
public record StoredCredential(
    int slot,
    String typeId,
    String name,
    Scheme scheme,
    String keyFingerprint,
    List<Attribute> attributes,
    int tokens,
    List<Shelf> shelves) {
  /** The showings that are prepared for one set of disclosed attributes. */
  public record Shelf(List<Attribute> disclosed, int count) {}
}
