package org.veilcard.credentials.internal.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.internal.idemix.PublicKey;

/** Refuses, with a {@link BadInputException}, the clauses that cannot be proved together. */
final class Rules {
  // At 2048 bits, these two and an issuance fill the 32 commands that a card takes for a challenge.
  private static final int MAX_CREDENTIALS = 5;
  private static final int MAX_UNREVOKED = 3;

  private static final int MAX_CONDITIONS = 16;
  private static final int MAX_INSPECTIONS = 4;
  private static final int MAX_SCOPE_BYTES = 128;

  private Rules() {}

  static void check(
      List<Part> parts,
      List<Condition> conditions,
      List<Inspection> inspections,
      List<Field> committed,
      Optional<String> scope) {
    limit(parts.size(), MAX_CREDENTIALS, "credentials");
    limit(parts.stream().filter(Part::unrevoked).count(), MAX_UNREVOKED, "unrevoked credentials");
    limit(conditions.size(), MAX_CONDITIONS, "conditions");
    limit(inspections.size(), MAX_INSPECTIONS, "inspections");
    scope.ifPresent(Rules::checkScope);
    checkParts(parts);
    asked(conditions, inspections, committed).forEach(field -> checkHidden(field, parts));
    if (parts.isEmpty() || !parts.get(0).issuer().scheme().usesTokens()) {
      require(committed.isEmpty(), "Only U-Prove has commitments");
      return;
    }
    require(parts.size() == 1, "U-Prove shows one token at a time. Use Idemix for several");
    require(conditions.isEmpty(), "Conditions on hidden attributes need Idemix");
    require(inspections.isEmpty(), "Inspection needs Idemix");
    require(
        scope.isEmpty() || parts.get(0).issuer().type().isDeviceProtected(),
        "A U-Prove pseudonym needs a Device-protected type, and '%s' is not one"
            .formatted(parts.get(0).name()));
  }

  static Stream<Field> asked(
      List<Condition> conditions, List<Inspection> inspections, List<Field> committed) {
    return Stream.of(
            conditions.stream().flatMap(condition -> condition.fields().stream()),
            inspections.stream().map(Inspection::field),
            committed.stream())
        .flatMap(fields -> fields);
  }

  private static void checkParts(List<Part> parts) {
    Set<String> names = new HashSet<>();
    Set<BigInteger> moduli = new HashSet<>();
    for (Part part : parts) {
      Scheme first = parts.get(0).issuer().scheme();
      require(
          part.issuer().scheme() == first,
          "One proof cannot mix " + first + " and " + part.issuer().scheme());
      require(names.add(part.name()), "The type '" + part.name() + "' is asked for twice");
      // Idemix does not sign the type. Demo keys are exempt, as anyone can forge under those.
      require(
          first.usesTokens()
              || part.issuer().isDemo()
              || moduli.add(PublicKey.of(part.issuer()).n()),
          "'%s' has the key of another type in the request, so one credential could answer for both"
              .formatted(part.name()));
      part.fields().stream().filter(part::discloses).forEach(Field::requireNoHandle);
    }
  }

  private static void checkHidden(Field field, List<Part> parts) {
    field.requireNoHandle();
    require(
        parts.stream().noneMatch(part -> part.discloses(field)),
        "'" + field + "' is disclosed, so there is nothing to prove about it");
  }

  private static void checkScope(String scope) {
    require(
        !scope.isEmpty()
            && UTF_8.newEncoder().canEncode(scope)
            && scope.getBytes(UTF_8).length <= MAX_SCOPE_BYTES,
        "A pseudonym's scope is 1 to " + MAX_SCOPE_BYTES + " bytes of UTF-8");
  }

  private static void limit(long count, int most, String what) {
    require(count <= most, "A request has at most " + most + " " + what);
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new BadInputException(problem);
    }
  }
}
