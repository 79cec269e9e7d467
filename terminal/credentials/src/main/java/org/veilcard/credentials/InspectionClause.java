package org.veilcard.credentials;

import java.util.HexFormat;
import org.veilcard.credentials.spi.Octets;

/** A hidden attribute that the proof encrypts to an inspector, for a stated purpose. */
public record InspectionClause(AttributeRef field, PublicInspector inspector, String purpose) {
  private static final int MAX_PURPOSE = 200;

  public InspectionClause {
    purpose = Choices.strip(purpose);
    if (!purpose.matches("[^\\p{Cc}\\p{Cs}]{1," + MAX_PURPOSE + "}")) {
      throw new BadInputException(
          "An inspection needs a purpose: one line of up to " + MAX_PURPOSE + " characters");
    }
  }

  public InspectorKey key() {
    return inspector.key();
  }

  /** Returns type id ‖ index ‖ the key's fingerprint, which name this clause to a card. */
  public byte[] data() {
    return Octets.join(field.bytes(), key().fingerprint());
  }

  @Override
  public String toString() {
    return "%s is encrypted to the inspector %s, for: %s"
        .formatted(field, HexFormat.of().formatHex(key().fingerprint(), 0, 8), purpose);
  }
}
