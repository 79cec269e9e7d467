package org.veilcard.credentials.uprove;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.bouncycastle.util.BigIntegers;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.uprove.Presentation.Commitment;
import org.veilcard.credentials.uprove.Presentation.Pseudonym;

/**
 * Keys and presentations in Microsoft's U-Prove JSON Framework. The framework knows only curves, so
 * the subgroup has the same forms under an algorithm name of our own.
 */
final class Framework {
  private static final String KEY_TYPE = "UP";
  private static final Base64.Encoder ENCODER = Base64.getUrlEncoder().withoutPadding();

  /** The fields of a token that its whole credential type shares. */
  record Labels(String parameters, String tokenInformation, String proverInformation) {
    Labels(IssuerParameters parameters, byte[] tokenInformation, byte[] proverInformation) {
      this(encode(parameters.identifier()), encode(tokenInformation), encode(proverInformation));
    }
  }

  private Framework() {}

  static ObjectNode publicKey(IssuerParameters parameters) {
    ObjectNode jwk =
        Json.object()
            .put("kty", KEY_TYPE)
            .put("alg", parameters.group().algorithm())
            .put("kid", encode(parameters.identifier()))
            .put("g0", encode(parameters.generator(0).octets()))
            .put("spec", encode(parameters.specification()));
    ArrayNode e = jwk.putArray("e");
    parameters.hashed().forEach(hashed -> e.add(hashed ? 1 : 0));
    return jwk;
  }

  static ObjectNode privateKey(IssuerParameters parameters, BigInteger y0) {
    return publicKey(parameters).put("y0", encode(y0));
  }

  /** Reads a key for attributes that are hashed as given. RFC 7517 allows unknown members. */
  static IssuerParameters readPublicKey(
      JsonNode jwk, PrimeOrderGroup group, List<Boolean> hashed, boolean device) {
    IssuerParameters parameters =
        new IssuerParameters(
            group,
            octets(jwk, "kid"),
            element(jwk, "g0", group),
            hashed,
            octets(jwk, "spec"),
            device);
    ObjectNode expected = publicKey(parameters);
    for (String member : List.of("kty", "alg", "e")) {
      if (!Json.field(jwk, member).equals(expected.get(member))) {
        throw wrong(member, expected.get(member) + " for this scheme and these attributes");
      }
    }
    return parameters;
  }

  static BigInteger readPrivateKey(JsonNode jwk, PrimeOrderGroup group) {
    return scalar(Json.field(jwk, "y0"), "y0", group);
  }

  /** Writes a token presentation object, with members of our own for what the framework lacks. */
  static ObjectNode presentation(Labels labels, List<Boolean> hashed, Presentation proof) {
    ObjectNode json = Json.object();
    json.putObject("upt")
        .put("UIDP", labels.parameters())
        .put("h", encode(proof.token().h().octets()))
        .put("TI", labels.tokenInformation())
        .put("PI", labels.proverInformation())
        .put("sZp", encode(proof.token().z().octets()))
        .put("sCp", encode(proof.token().c()))
        .put("sRp", encode(proof.token().r()));
    ObjectNode pp = json.putObject("pp").put("a", encode(proof.a()));
    ArrayNode responses = pp.putArray("r");
    proof.responses().forEach(response -> responses.add(encode(response)));
    ObjectNode values = pp.putObject("A");
    for (Map.Entry<Integer, byte[]> entry : proof.disclosed().entrySet()) {
      // A card holds the number zero as no bytes, where the framework has one.
      byte[] value = entry.getValue();
      boolean text = hashed.get(entry.getKey() - 1);
      values.put(
          entry.getKey().toString(), text ? encode(value) : encode(new BigInteger(1, value)));
    }
    Pseudonym pseudonym = proof.pseudonym();
    if (pseudonym != null) {
      pp.put("Ps", encode(pseudonym.value().octets())).put("ap", encode(pseudonym.a()));
    }
    proof
        .commitments()
        .forEach(
            (index, commitment) ->
                pp.withObjectProperty("C")
                    .putObject(index.toString())
                    .put("c", encode(commitment.value().octets()))
                    .put("a", encode(commitment.a()))
                    .put("r", encode(commitment.response())));
    return json;
  }

  /** Reads a presentation that has the members for these statements, and no others. */
  static Presentation readPresentation(JsonNode json, PrimeOrderGroup group, Statements asked) {
    Json.requireFields(json, "upt", "pp");
    JsonNode pp = Json.field(json, "pp");
    List<String> members = new ArrayList<>(List.of("a", "r", "A"));
    Pseudonym pseudonym = null;
    if (asked.hasPseudonym()) {
      members.addAll(List.of("Ps", "ap"));
      pseudonym =
          new Pseudonym(
              Pseudonym.DEVICE_KEY, asked.scope(), element(pp, "Ps", group), octets(pp, "ap"));
    }
    SortedMap<Integer, Commitment> commitments = new TreeMap<>();
    if (!asked.committed().isEmpty()) {
      members.add("C");
      commitments = readCommitments(Json.field(pp, "C"), group, asked.committed());
    }
    Json.allowFields(pp, members.toArray(String[]::new));
    List<BigInteger> responses = new ArrayList<>();
    Json.array(pp, "r").forEach(response -> responses.add(scalar(response, "r", group)));
    return new Presentation(
        readToken(json, group),
        readValues(json),
        octets(pp, "a"),
        responses,
        pseudonym,
        commitments);
  }

  private static SortedMap<Integer, Commitment> readCommitments(
      JsonNode json, PrimeOrderGroup group, List<Integer> indices) {
    Json.requireFields(json, indices.stream().map(String::valueOf).toArray(String[]::new));
    SortedMap<Integer, Commitment> commitments = new TreeMap<>();
    for (Integer index : indices) {
      JsonNode one = Json.field(json, index.toString());
      Json.requireFields(one, "c", "a", "r");
      BigInteger response = scalar(Json.field(one, "r"), "r", group);
      commitments.put(index, new Commitment(element(one, "c", group), octets(one, "a"), response));
    }
    return commitments;
  }

  static Token readToken(JsonNode presentation, PrimeOrderGroup group) {
    JsonNode upt = Json.field(presentation, "upt");
    Json.requireFields(upt, "UIDP", "h", "TI", "PI", "sZp", "sCp", "sRp");
    return new Token(
        element(upt, "h", group),
        element(upt, "sZp", group),
        scalar(Json.field(upt, "sCp"), "sCp", group),
        scalar(Json.field(upt, "sRp"), "sRp", group));
  }

  static Labels readLabels(JsonNode presentation) {
    JsonNode upt = Json.field(presentation, "upt");
    return new Labels(Json.text(upt, "UIDP"), Json.text(upt, "TI"), Json.text(upt, "PI"));
  }

  static SortedMap<Integer, byte[]> readValues(JsonNode presentation) {
    SortedMap<Integer, byte[]> values = new TreeMap<>();
    JsonNode disclosed = Json.requireObject(Json.field(presentation, "pp")).get("A");
    if (disclosed != null) {
      for (Map.Entry<String, JsonNode> value : Json.requireObject(disclosed).properties()) {
        if (!value.getKey().matches("[1-9][0-9]?")) {
          throw wrong("A", "keyed by attribute indices");
        }
        values.put(Integer.valueOf(value.getKey()), decode(value.getValue(), "A"));
      }
    }
    return values;
  }

  private static String encode(byte[] octets) {
    return ENCODER.encodeToString(octets);
  }

  private static String encode(BigInteger number) {
    return encode(BigIntegers.asUnsignedByteArray(number));
  }

  private static byte[] octets(JsonNode json, String name) {
    return decode(Json.field(json, name), name);
  }

  private static byte[] decode(JsonNode value, String name) {
    try {
      byte[] octets = Base64.getUrlDecoder().decode(value.asText());
      // The decoder ignores padding and spare bits, so a changed text could pass as the same one.
      if (encode(octets).equals(value.textValue())) {
        return octets;
      }
    } catch (IllegalArgumentException e) {
      // Reported below, without the decoder's quotation from what may be a private key.
    }
    throw wrong(name, "unpadded base64url");
  }

  private static BigInteger scalar(JsonNode value, String name, PrimeOrderGroup group) {
    byte[] octets = decode(value, name);
    BigInteger number = new BigInteger(1, octets);
    if (octets.length > PrimeOrderGroup.SCALAR_BYTES || !group.isScalar(number)) {
      throw wrong(name, "below the group's order");
    }
    return number;
  }

  private static Element element(JsonNode json, String name, PrimeOrderGroup group) {
    byte[] octets = octets(json, name);
    // Applications know a token by the text of its h, so an element has only one.
    if (octets.length > 0 && octets[0] == 0) {
      throw wrong(name, "an element without leading zeros");
    }
    try {
      return group.fromOctets(octets);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("The field '" + name + "' is " + e.getMessage(), e);
    }
  }

  private static BadInputException wrong(String name, String expected) {
    return new BadInputException("The field '" + name + "' must be " + expected);
  }
}
