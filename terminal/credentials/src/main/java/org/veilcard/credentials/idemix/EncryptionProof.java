package org.veilcard.credentials.idemix;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.util.List;
import org.veilcard.credentials.InspectorKey;
import org.veilcard.credentials.Json;

/** A ciphertext E = g^m h^k mod N, with the response that ties it to a hidden attribute m. */
public record EncryptionProof(BigInteger ciphertext, BigInteger kHat) {
  static EncryptionProof fromJson(JsonNode json) {
    Json.requireFields(json, "E", "k_response");
    return new EncryptionProof(Json.number(json, "E"), Json.number(json, "k_response"));
  }

  JsonNode toJson() {
    return Json.object().put("E", Json.base64(ciphertext)).put("k_response", Json.base64(kHat));
  }

  /** Returns E and E~, given the response of the attribute in its showing. */
  List<BigInteger> commitments(
      InspectorKey key, IdemixParameters sizes, BigInteger mHat, BigInteger c) {
    Checks.requireUnit("E", ciphertext, key.n());
    Secret.K.require("k", kHat, sizes);
    ModularProduct tilde =
        ModularProduct.modulo(key.n())
            .times(key.g(), mHat)
            .times(key.h(), kHat)
            .times(ciphertext, c.negate());
    return List.of(ciphertext, tilde.value());
  }
}
