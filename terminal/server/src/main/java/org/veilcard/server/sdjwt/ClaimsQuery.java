package org.veilcard.server.sdjwt;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.sdjwt.ClaimTree.Leaf;

/** One DCQL credential query for an SD-JWT VC (OpenID4VP 1.0, sections 6 and 7). */
record ClaimsQuery(JsonNode query) {
  /** Returns the fewest disclosures that answer the query, if these claims can. */
  Optional<Set<Integer>> disclosures(List<Leaf> claims) {
    List<String> types = Json.texts(Json.field(query, "meta"), "vct_values");
    if (claims.stream()
        .noneMatch(
            leaf -> leaf.path().equals(List.of("vct")) && types.contains(leaf.value().asText()))) {
      return Optional.empty();
    }
    return options().map(option -> all(option, claims)).flatMap(Optional::stream).findFirst();
  }

  /** The sets of claims of which one is enough, in the verifier's order of preference. */
  private Stream<List<JsonNode>> options() {
    List<JsonNode> wanted = Json.items(query, "claims");
    if (!query.has("claim_sets")) {
      return Stream.of(wanted);
    }
    return Json.items(query, "claim_sets").stream()
        .map(
            ids ->
                wanted.stream()
                    .filter(claim -> ids.valueStream().anyMatch(claim.path("id")::equals))
                    .toList());
  }

  private static Optional<Set<Integer>> all(List<JsonNode> wanted, List<Leaf> claims) {
    Set<Integer> needs = new TreeSet<>();
    for (JsonNode claim : wanted) {
      List<JsonNode> path = Json.array(claim, "path").valueStream().toList();
      List<JsonNode> values = Json.items(claim, "values");
      List<Leaf> found =
          claims.stream()
              .filter(leaf -> !path.isEmpty() && leaf.isWithin(path))
              .filter(
                  leaf ->
                      values.isEmpty()
                          || (leaf.path().size() == path.size() && values.contains(leaf.value())))
              .toList();
      if (found.isEmpty()) {
        return Optional.empty();
      }
      found.forEach(leaf -> needs.addAll(leaf.needs()));
    }
    return Optional.of(needs);
  }
}
