package org.veilcard.credentials.idemix;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Json;

/**
 * A showing. Index 0 is the master secret.
 *
 * @param hidden the response for each hidden index
 * @param disclosed the value, never hashed, of each disclosed index
 */
public record DisclosureProof(
    BigInteger aPrime,
    BigInteger c,
    BigInteger eHat,
    BigInteger vHat,
    SortedMap<Integer, BigInteger> hidden,
    SortedMap<Integer, BigInteger> disclosed) {

  /** Reads gabi's ProofD, refusing any field that the verifier would not check. */
  public static DisclosureProof fromJson(JsonNode json) {
    Json.requireFields(json, "c", "A", "e_response", "v_response", "a_responses", "a_disclosed");
    return new DisclosureProof(
        Json.number(json, "A"),
        Json.number(json, "c"),
        Json.number(json, "e_response"),
        Json.number(json, "v_response"),
        byIndex(json, "a_responses"),
        byIndex(json, "a_disclosed"));
  }

  /** Writes gabi's ProofD. */
  public ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("c", Json.base64(c))
            .put("A", Json.base64(aPrime))
            .put("e_response", Json.base64(eHat))
            .put("v_response", Json.base64(vHat));
    put(json.putObject("a_responses"), hidden);
    put(json.putObject("a_disclosed"), disclosed);
    return json;
  }

  private static void put(ObjectNode json, Map<Integer, BigInteger> numbers) {
    numbers.forEach((index, number) -> json.put(index.toString(), Json.base64(number)));
  }

  private static SortedMap<Integer, BigInteger> byIndex(JsonNode json, String field) {
    SortedMap<Integer, BigInteger> numbers = new TreeMap<>();
    for (Map.Entry<String, JsonNode> entry :
        Json.requireObject(Json.field(json, field)).properties()) {
      if (!entry.getKey().matches("0|[1-9][0-9]?")) {
        throw new BadInputException("The field '" + field + "' has a key that is not an index");
      }
      numbers.put(Integer.valueOf(entry.getKey()), Json.asNumber(entry.getValue(), field));
    }
    return numbers;
  }
}
