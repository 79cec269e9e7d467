package org.veilcard.credentials.bbs;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HexFormat;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Json;

/** The bodies of a BBS issuance's messages: "Issuance" in docs/formats.md. */
public final class BbsMessages {
  /**
   * The holder asks, with an empty body, and the issuer answers with a nonce. A pass skips this.
   */
  public static final String BEGIN = "begin";

  /** The holder sends its commitment, or nothing for a pass, and gets a {@link Delivery}. */
  public static final String SIGN = "sign";

  static final int NONCE_BYTES = 16;

  private static final HexFormat HEX = HexFormat.of();

  private BbsMessages() {}

  static JsonNode ofNonce(byte[] nonce) {
    return Json.object().put("nonce", HEX.formatHex(nonce));
  }

  /** Reads the answer to {@link #BEGIN}. */
  public static byte[] nonce(JsonNode json) {
    byte[] nonce = Json.hex(json, "nonce");
    if (nonce.length != NONCE_BYTES) {
      throw new BadInputException("The issuer's nonce must have " + NONCE_BYTES + " bytes");
    }
    return nonce;
  }

  /** Returns the holder's message for {@link #SIGN}. */
  public static JsonNode ofCommitment(SecretCommitment commitment) {
    return Json.object().put("commitment", HEX.formatHex(commitment.encode()));
  }

  static SecretCommitment commitment(JsonNode json) {
    Json.requireFields(json, "commitment");
    return SecretCommitment.decode(Json.hex(json, "commitment"));
  }

  /** The signature, with the proof that it is under the published key. */
  public record Delivery(BbsSignature signature, SameKeyProof keyProof) {
    public static Delivery fromJson(JsonNode json) {
      return new Delivery(
          BbsSignature.decode(Json.hex(json, "signature")),
          SameKeyProof.decode(Json.hex(json, "key_proof")));
    }

    JsonNode toJson() {
      return Json.object()
          .put("signature", HEX.formatHex(signature.encode()))
          .put("key_proof", HEX.formatHex(keyProof.encode()));
    }
  }
}
