package org.veilcard.credentials.internal.request;

import java.util.HexFormat;
import java.util.List;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.internal.Choices;
import org.veilcard.credentials.internal.idemix.InspectorKey;

/** A hidden attribute that the proof encrypts to an inspector, for a stated purpose. */
public record Inspection(Field field, InspectorKey key, String purpose) {
  private static final int MAX_PURPOSE = 200;

  public Inspection {
    purpose = Choices.strip(purpose);
    if (!purpose.matches("[^\\p{Cc}\\p{Cs}]{1," + MAX_PURPOSE + "}")) {
      throw new BadInputException(
          "An inspection needs a purpose: one line of up to " + MAX_PURPOSE + " characters");
    }
  }

  /** Returns the statements that bring the inspector's key to a card. */
  public List<Statement> keyStatements() {
    return key.elements().stream().map(each -> Statement.of(Statement.INSPECTION, each)).toList();
  }

  /** Returns the statement that follows those. */
  public Statement statement() {
    return Statement.of(Statement.INSPECTION, field.bytes(), key.fingerprint());
  }

  @Override
  public String toString() {
    return "%s is encrypted to the inspector %s, for: %s"
        .formatted(field, HexFormat.of().formatHex(key.fingerprint(), 0, 8), purpose);
  }
}
