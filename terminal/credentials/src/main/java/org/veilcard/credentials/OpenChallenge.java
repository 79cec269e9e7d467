package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a verifier's store keeps of a challenge. The request itself comes back with the proof, and
 * is compared with this.
 *
 * @param context the request's, in hex
 * @param revocations how many each of its issuers had then. An equal request may read an older copy
 *     of them, which would admit a revoked credential.
 */
record OpenChallenge(String context, List<Integer> revocations, Instant until) {
  static OpenChallenge of(Request request, Instant until) {
    return new OpenChallenge(
        HexFormat.of().formatHex(request.context()), revocations(request), until);
  }

  static OpenChallenge parse(String text) {
    JsonNode json = Json.parse(text);
    return new OpenChallenge(
        Json.text(json, "context"),
        Json.items(json, "revocations").stream().map(JsonNode::intValue).toList(),
        Instant.ofEpochMilli(Json.integer(json, "until")));
  }

  String toText() {
    ObjectNode json = Json.object().put("context", context).put("until", until.toEpochMilli());
    revocations.forEach(json.putArray("revocations")::add);
    return json.toString();
  }

  boolean admits(Request request, Instant now) {
    if (!now.isBefore(until) || !context.equals(HexFormat.of().formatHex(request.context()))) {
      return false;
    }
    List<Integer> known = revocations(request);
    return IntStream.range(0, known.size()).allMatch(i -> known.get(i) >= revocations.get(i));
  }

  private static List<Integer> revocations(Request request) {
    return request.clauses().parts().stream()
        .filter(CredentialClause::unrevoked)
        .map(part -> part.issuer().revocations())
        .toList();
  }
}
