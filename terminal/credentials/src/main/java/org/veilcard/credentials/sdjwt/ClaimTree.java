package org.veilcard.credentials.sdjwt;

import com.authlete.sd.Disclosure;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilcard.credentials.Json;

/**
 * The claims of an SD-JWT, each with the disclosures that it takes to show it. Nothing is verified
 * here. A path has a {@link String} for a member of an object, and an {@link Integer} for an
 * element of an array.
 */
public final class ClaimTree {
  private final List<Leaf> leaves = new ArrayList<>();
  private final Map<String, Integer> positions = new HashMap<>();
  private final List<Disclosure> disclosures;
  private final boolean countsHidden;

  /**
   * A claim that has no claims inside it.
   *
   * @param needs the positions of its disclosure, and of those that it lies in; none if the
   *     issuer's JWT shows it anyway
   */
  public record Leaf(List<Object> path, JsonNode value, Set<Integer> needs) {
    /** Returns the path as an attribute's name, such as {@code address.street}. */
    public String name() {
      return path.stream().map(Object::toString).collect(Collectors.joining("."));
    }

    /** Returns the value as a {@link Long}, a {@link Boolean} or text. */
    public Object plainValue() {
      if (value.isIntegralNumber() && value.canConvertToLong()) {
        return value.longValue();
      }
      if (value.isBoolean()) {
        return value.booleanValue();
      }
      return value.isTextual() ? value.textValue() : value.toString();
    }

    /**
     * Tells whether this is, or lies inside, what a DCQL path names, where null is every element.
     */
    public boolean isWithin(List<JsonNode> pattern) {
      return pattern.size() <= path.size()
          && IntStream.range(0, pattern.size()).allMatch(i -> fits(pattern.get(i), path.get(i)));
    }

    private static boolean fits(JsonNode wanted, Object step) {
      return step instanceof Integer index
          ? wanted.isNull() || (wanted.isInt() && wanted.intValue() == index)
          : step.equals(wanted.textValue());
    }
  }

  private ClaimTree(SdJwtToken token, boolean countsHidden) {
    this.countsHidden = countsHidden;
    disclosures = token.parts.getDisclosures();
    for (int i = 0; i < disclosures.size(); i++) {
      positions.put(disclosures.get(i).digest(), i);
    }
    visit(token.signedClaims(), List.of(), Set.of());
  }

  /** The claims as a holder sees them, for whom a digest without a disclosure is a decoy. */
  public static List<Leaf> held(SdJwtToken token) {
    return List.copyOf(new ClaimTree(token, false).leaves);
  }

  /** The claims of a presentation, where an element that is kept back still takes its index. */
  static List<Leaf> shown(SdJwtToken token) {
    return List.copyOf(new ClaimTree(token, true).leaves);
  }

  private void visit(JsonNode node, List<Object> path, Set<Integer> needs) {
    if (node.isEmpty()) {
      leaves.add(new Leaf(path, node, needs));
    } else if (node.isArray()) {
      visitArray(node, path, needs);
    } else {
      node.properties().stream()
          .filter(member -> !Set.of("_sd", "_sd_alg").contains(member.getKey()))
          .forEach(member -> visit(member.getValue(), with(path, member.getKey()), needs));
      node.path("_sd")
          .valueStream()
          .map(digest -> positions.remove(digest.asText()))
          .filter(Objects::nonNull)
          .sorted()
          .forEach(
              position ->
                  open(
                      position,
                      with(path, String.valueOf(disclosures.get(position).getClaimName())),
                      needs));
    }
  }

  private void visitArray(JsonNode array, List<Object> path, Set<Integer> needs) {
    int index = 0;
    for (JsonNode element : array) {
      if (!element.has("...")) {
        visit(element, with(path, index++), needs);
        continue;
      }
      Integer position = positions.remove(element.get("...").asText());
      if (position != null) {
        open(position, with(path, index), needs);
      }
      index += position != null || countsHidden ? 1 : 0;
    }
  }

  private void open(int position, List<Object> path, Set<Integer> needs) {
    JsonNode value =
        Json.parse("{\"disclosure\":" + disclosures.get(position).getJson() + "}")
            .get("disclosure");
    visit(
        value.get(value.size() - 1),
        path,
        Stream.concat(needs.stream(), Stream.of(position)).collect(Collectors.toSet()));
  }

  private static List<Object> with(List<Object> path, Object step) {
    return Stream.concat(path.stream(), Stream.of(step)).toList();
  }
}
