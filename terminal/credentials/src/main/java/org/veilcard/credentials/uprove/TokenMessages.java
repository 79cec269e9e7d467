package org.veilcard.credentials.uprove;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.util.HexFormat;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.spi.Octets;

/**
 * The steps of a U-Prove issuance, and the fields of their bodies: "Issuance" in docs/formats.md.
 * Elements are written as a card takes them, and like scalars in hex.
 */
public final class TokenMessages {
  /** For a Device type alone. The issuer answers with a {@code nonce}. */
  public static final String DEVICE = "device";

  /**
   * The holder sends a Device type's {@link DeviceProof}, and the issuer answers with {@code z}.
   */
  public static final String BEGIN = "begin";

  /** Starts a token. The issuer answers with {@code a} and {@code b}. */
  public static final String OFFER = "offer";

  /** The holder sends its blinded challenge {@code c}, and the issuer answers with {@code r}. */
  public static final String SIGN = "sign";

  private TokenMessages() {}

  public static ObjectNode put(ObjectNode json, String name, Element element) {
    return json.put(name, HexFormat.of().formatHex(element.cardBytes()));
  }

  public static ObjectNode put(ObjectNode json, String name, BigInteger scalar) {
    return json.put(
        name, HexFormat.of().formatHex(Octets.fixed(scalar, PrimeOrderGroup.SCALAR_BYTES)));
  }

  /** Reads an element, or throws {@link BadInputException} if it is not in the group. */
  public static Element element(JsonNode json, String name, PrimeOrderGroup group) {
    byte[] bytes = sized(json, name, group.elementBytes());
    try {
      return group.fromCardBytes(bytes);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("The field '" + name + "' is " + e.getMessage(), e);
    }
  }

  /** Reads a number of a scalar's width. */
  public static BigInteger scalar(JsonNode json, String name) {
    return Octets.number(sized(json, name, PrimeOrderGroup.SCALAR_BYTES));
  }

  public static JsonNode toJson(DeviceProof proof) {
    ObjectNode json = put(Json.object(), "blinded_key", proof.key());
    put(json, "c", proof.challenge());
    put(json, "r", proof.response());
    return put(json, "r_blinding", proof.blindingResponse());
  }

  static DeviceProof deviceProof(JsonNode json, PrimeOrderGroup group) {
    return new DeviceProof(
        element(json, "blinded_key", group),
        scalar(json, "c"),
        scalar(json, "r"),
        scalar(json, "r_blinding"));
  }

  private static byte[] sized(JsonNode json, String name, int length) {
    byte[] bytes = Json.hex(json, name);
    if (bytes.length != length) {
      throw new BadInputException("The field '" + name + "' must have " + length + " bytes");
    }
    return bytes;
  }
}
