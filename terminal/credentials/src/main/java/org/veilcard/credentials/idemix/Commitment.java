package org.veilcard.credentials.idemix;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import org.veilcard.credentials.Json;

/** The holder's first message: U = S^v' R_0^s, a proof that it knows v' and s, and its nonce. */
public record Commitment(
    BigInteger u, BigInteger c, BigInteger n2, BigInteger sHat, BigInteger vPrimeHat) {
  /** Reads gabi's IssueCommitmentMessage. */
  public static Commitment fromJson(JsonNode json) {
    JsonNode proof = Json.array(json, "combinedProofs").path(0);
    return new Commitment(
        Json.number(proof, "U"),
        Json.number(proof, "c"),
        Json.number(json, "n_2"),
        Json.number(proof, "s_response"),
        Json.number(proof, "v_prime_response"));
  }

  /** Writes gabi's IssueCommitmentMessage. */
  public JsonNode toJson() {
    ObjectNode json = Json.object().put("n_2", Json.base64(n2));
    json.putArray("combinedProofs")
        .addObject()
        .put("U", Json.base64(u))
        .put("c", Json.base64(c))
        .put("v_prime_response", Json.base64(vPrimeHat))
        .put("s_response", Json.base64(sHat));
    return json;
  }
}
