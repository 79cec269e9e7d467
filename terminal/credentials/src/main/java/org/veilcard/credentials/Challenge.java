package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HexFormat;

/** A request with a fresh nonce, from {@link Verifier#challenge}. It can be answered once. */
public final class Challenge {
  static final int NONCE_LENGTH = 16;
  private static final int FORMAT = 1;

  private final Request request;
  private final byte[] nonce;

  private Challenge(Request request, byte[] nonce) {
    this.request = request;
    this.nonce = nonce.clone();
  }

  /**
   * Rebuilds, at a card's reader, the challenge of a verifier elsewhere. That sends its {@link
   * #nonce}, and both sides build the same request.
   *
   * @throws BadInputException unless the nonce has 16 bytes
   */
  public static Challenge of(Request request, byte[] nonce) {
    if (nonce.length != NONCE_LENGTH) {
      throw new BadInputException("A nonce has " + NONCE_LENGTH + " bytes, not " + nonce.length);
    }
    return new Challenge(request, nonce);
  }

  /** Reads what {@link #toJson} wrote, or throws {@link BadInputException}. */
  public static Challenge fromJson(String text) {
    JsonNode json = Json.parse(text, RequestJson.MAX_BYTES);
    Json.requireFormat(json, FORMAT);
    Json.requireFields(json, "format", "nonce", "request");
    return of(RequestJson.read(Json.field(json, "request")), Json.hex(json, "nonce"));
  }

  /** Returns the nonce and the whole request, for a card's reader elsewhere. */
  public String toJson() {
    ObjectNode json =
        Json.object().put("format", FORMAT).put("nonce", HexFormat.of().formatHex(nonce));
    return Json.pretty(json.set("request", RequestJson.write(request)));
  }

  public Request request() {
    return request;
  }

  /** Returns the nonce, of 16 bytes. */
  public byte[] nonce() {
    return nonce.clone();
  }
}
