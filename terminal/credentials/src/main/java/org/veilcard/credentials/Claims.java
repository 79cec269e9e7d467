package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import org.veilcard.credentials.internal.Json;
import org.veilcard.credentials.internal.request.Clauses;

/**
 * A proof file's note of its request, from which a verifier that has only the issuer can rebuild
 * that. The note is not trusted: the context of what it describes must be the proof's.
 */
final class Claims {
  private Claims() {}

  /** Returns the note, unless the proof needs none, or needs keys beyond one issuer's. */
  static Optional<JsonNode> of(Clauses asked) {
    if (asked.isPlain() || asked.parts().size() != 1 || !asked.inspections().isEmpty()) {
      return Optional.empty();
    }
    ObjectNode json = Json.object();
    ArrayNode disclose = json.putArray("disclose");
    asked.fields().filter(asked::discloses).forEach(field -> disclose.add(asked.name(field)));
    json.put("unrevoked", asked.parts().get(0).unrevoked());
    ArrayNode where = json.putArray("where");
    asked.conditions().forEach(condition -> where.add(condition.typed()));
    ArrayNode commit = json.putArray("commit");
    asked.committed().forEach(field -> commit.add(asked.name(field)));
    asked.scope().ifPresent(scope -> json.put("pseudonym", scope));
    return Optional.of(json);
  }

  /** Rebuilds the request, or throws {@link RefusedException}. */
  static Request request(PublicIssuer issuer, JsonNode json) {
    try {
      Json.allowFields(json, "disclose", "unrevoked", "where", "commit", "pseudonym");
      Request request = Request.of(issuer, Json.texts(json, "disclose"));
      return PolicyFile.withClauses(
          Json.bool(json, "unrevoked") ? request.unrevoked() : request.allowRevoked(), json);
    } catch (BadInputException e) {
      throw new RefusedException("The proof's claims do not fit this issuer. " + e.getMessage(), e);
    }
  }
}
