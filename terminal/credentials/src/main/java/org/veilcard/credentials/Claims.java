package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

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
    return Optional.of(
        RequestJson.putClauses(RequestJson.putDisclosure(Json.object(), asked.only()), asked));
  }

  /** Rebuilds the request, or throws {@link RefusedException}. */
  static Request request(PublicIssuer issuer, JsonNode json) {
    try {
      Json.allowFields(json, "disclose", "unrevoked", "where", "commit", "pseudonym");
      Json.field(json, "unrevoked");
      return RequestJson.withClauses(RequestJson.disclosure(issuer, json), json);
    } catch (BadInputException e) {
      throw new RefusedException("The proof's claims do not fit this issuer. " + e.getMessage(), e);
    }
  }
}
