package org.veilcard.credentials.sdjwt;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.veilcard.credentials.Attribute;
import org.veilcard.credentials.BadInputException;

/**
 * How a credential type's attributes lie in an SD-JWT. Dots in a name nest it, and a number is an
 * element of an array: {@code address.street}, {@code nationalities.0}. Each attribute is one
 * disclosure, in the type's order.
 */
public final class ClaimPaths {
  private ClaimPaths() {}

  /** Returns an attribute's path, in the form of {@link ClaimTree}. */
  public static List<Object> of(Attribute attribute) {
    return Arrays.stream(attribute.name().split("\\."))
        .<Object>map(step -> step.matches("0|[1-9][0-9]?") ? Integer.valueOf(step) : step)
        .toList();
  }

  /** Returns a value, in the class of its kind, as JSON has it. */
  static Object toClaim(Object value) {
    return value instanceof LocalDate date ? date.toString() : value;
  }

  /** Reads a claim as an attribute's value, or throws {@link BadInputException}. */
  static Object fromClaim(Attribute attribute, JsonNode claim) {
    boolean fits =
        switch (attribute.kind()) {
          case TEXT, DATE -> claim.isTextual();
          case INT -> claim.isIntegralNumber();
          case BOOL -> claim.isBoolean();
        };
    if (!fits) {
      throw new BadInputException(
          "The claim '" + attribute.name() + "' is not a valid " + attribute.kind());
    }
    return attribute.value(claim.asText());
  }
}
