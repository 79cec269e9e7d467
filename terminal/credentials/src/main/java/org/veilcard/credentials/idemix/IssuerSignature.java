package org.veilcard.credentials.idemix;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import org.veilcard.credentials.Json;

/** The issuer's reply: the signature (A, e, v''), and the proof (c', s_e) that A = Q^(1/e). */
public record IssuerSignature(
    BigInteger a, BigInteger e, BigInteger v, BigInteger c, BigInteger se) {
  /** Reads gabi's IssueSignatureMessage. */
  public static IssuerSignature fromJson(JsonNode json) {
    JsonNode signature = Json.field(json, "signature");
    JsonNode proof = Json.field(json, "proof");
    return new IssuerSignature(
        Json.number(signature, "A"),
        Json.number(signature, "e"),
        Json.number(signature, "v"),
        Json.number(proof, "c"),
        Json.number(proof, "e_response"));
  }

  /** Writes gabi's IssueSignatureMessage. */
  public JsonNode toJson() {
    ObjectNode json = Json.object();
    json.putObject("proof").put("c", Json.base64(c)).put("e_response", Json.base64(se));
    json.putObject("signature")
        .put("A", Json.base64(a))
        .put("e", Json.base64(e))
        .put("v", Json.base64(v));
    return json;
  }
}
