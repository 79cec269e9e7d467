package org.veilcard.credentials.idemix;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import org.veilcard.credentials.Json;

/** The proof that a handle is not revoked: u with u^handle = nu, the accumulator's value. */
public record AccumulatorWitness(BigInteger nu, BigInteger u) {
  public static AccumulatorWitness fromJson(JsonNode json) {
    return new AccumulatorWitness(Json.number(json, "nu"), Json.number(json, "u"));
  }

  JsonNode toJson() {
    return Json.object().put("nu", Json.base64(nu)).put("u", Json.base64(u));
  }
}
