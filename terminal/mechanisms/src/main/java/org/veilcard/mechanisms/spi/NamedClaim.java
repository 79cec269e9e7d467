package org.veilcard.mechanisms.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Choices;
import org.veilcard.mechanisms.Mechanism;

/** A claim as it is serialised and signed. */
public record NamedClaim(String name, String value) {
  private static final int LONGEST_NAME = 128;
  private static final int LONGEST_VALUE = 2048;

  public NamedClaim {
    if (name.isEmpty() || name.length() > LONGEST_NAME) {
      throw new BadInputException(
          "A claim's name has 1 to " + LONGEST_NAME + " characters, unlike " + Choices.quote(name));
    }
    if (value.length() > LONGEST_VALUE) {
      throw new BadInputException(
          "The claim " + Choices.quote(name) + " has over " + LONGEST_VALUE + " characters");
    }
    // Half a surrogate pair would be signed as a question mark, and two values would be one.
    if (!UTF_8.newEncoder().canEncode(name + ' ' + value)) {
      throw new BadInputException("The claim " + Choices.quote(name) + " is not valid Unicode");
    }
  }

  /** Checks a credential's claims against the limits, and puts them in the order of their names. */
  public static List<NamedClaim> sorted(Map<String, String> claims) {
    requireCount(claims.size());
    return new TreeMap<>(claims)
        .entrySet().stream()
            .map(claim -> new NamedClaim(claim.getKey(), claim.getValue()))
            .toList();
  }

  public static int requireCount(int claims) {
    if (claims < 1 || claims > Mechanism.MOST_CLAIMS) {
      throw new BadInputException(
          "A credential has 1 to " + Mechanism.MOST_CLAIMS + " claims, not " + claims);
    }
    return claims;
  }

  /** For the mechanisms whose keys have one part for each claim. */
  public static void requireFit(int claims, int ofKey) {
    if (claims != ofKey) {
      throw new BadInputException("The key is for " + ofKey + " claims, not " + claims);
    }
  }

  /** Returns what a mechanism signs for each claim: one digest of its name and its value. */
  public static List<byte[]> messages(List<NamedClaim> claims) {
    return claims.stream()
        .map(claim -> new FieldHash("claim").text(claim.name).text(claim.value).digest())
        .toList();
  }

  static Map<String, String> toMap(List<NamedClaim> claims) {
    SortedMap<String, String> map = new TreeMap<>();
    claims.forEach(claim -> map.put(claim.name, claim.value));
    return Collections.unmodifiableSortedMap(map);
  }
}
