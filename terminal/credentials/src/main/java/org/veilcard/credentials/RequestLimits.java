package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Refuses, with a {@link BadInputException}, a request that no scheme could prove, or that needs a
 * capability which its scheme lacks. The scheme then applies its own rules.
 */
final class RequestLimits {
  private static final int MAX_CONDITIONS = 16;
  private static final int MAX_INSPECTIONS = 4;
  private static final int MAX_SCOPE_BYTES = 128;

  private RequestLimits() {}

  static void check(Clauses asked) {
    limit(asked.conditions().size(), MAX_CONDITIONS, "conditions");
    limit(asked.inspections().size(), MAX_INSPECTIONS, "inspections");
    asked.scope().ifPresent(RequestLimits::checkScope);
    checkParts(asked.parts());
    asked.asked().forEach(field -> checkHidden(field, asked.parts()));
    asked
        .scheme()
        .ifPresent(
            scheme -> {
              needs(asked).forEach(scheme::require);
              scheme.provider().checkRequest(asked);
            });
  }

  private static Set<Capability> needs(Clauses asked) {
    Set<Capability> needs = EnumSet.noneOf(Capability.class);
    if (asked.parts().size() > 1) {
      needs.add(Capability.SEVERAL_CREDENTIALS);
    }
    if (!asked.conditions().isEmpty()) {
      needs.add(Capability.CONDITIONS);
    }
    if (!asked.inspections().isEmpty()) {
      needs.add(Capability.INSPECTION);
    }
    if (!asked.committed().isEmpty()) {
      needs.add(Capability.COMMITMENTS);
    }
    // A scheme with a Device key derives its pseudonyms from that, and not from the master secret.
    if (asked.scope().isPresent() && !asked.scheme().orElseThrow().has(Capability.DEVICE_KEY)) {
      needs.add(Capability.CARD_PSEUDONYMS);
    }
    return needs;
  }

  private static void checkParts(List<CredentialClause> parts) {
    Set<String> names = new HashSet<>();
    for (CredentialClause part : parts) {
      Scheme first = parts.get(0).issuer().scheme();
      require(
          part.issuer().scheme() == first,
          "One proof cannot mix " + first + " and " + part.issuer().scheme());
      require(names.add(part.name()), "The type '" + part.name() + "' is asked for twice");
      part.fields().stream().filter(part::discloses).forEach(AttributeRef::requireNoHandle);
    }
  }

  private static void checkHidden(AttributeRef field, List<CredentialClause> parts) {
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
