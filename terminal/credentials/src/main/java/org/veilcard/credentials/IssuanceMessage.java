package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * A message of an issuance, after its {@link IssuanceTerms}. The holder sends one for each step,
 * and the issuer's answer names the same step. docs/formats.md lists each scheme's steps.
 */
public record IssuanceMessage(String step, JsonNode body) {
  private static final int FORMAT = 1;
  private static final int MAX_BYTES = 256 * 1024;

  /** Reads what {@link #toJson} wrote, or throws {@link BadInputException}. */
  public static IssuanceMessage fromJson(String text) {
    JsonNode json = Json.parse(text, MAX_BYTES);
    Json.requireFormat(json, FORMAT);
    Json.requireFields(json, "format", "step", "body");
    return new IssuanceMessage(
        Json.text(json, "step"), Json.requireObject(Json.field(json, "body")));
  }

  public String toJson() {
    return Json.pretty(Json.object().put("format", FORMAT).put("step", step).set("body", body));
  }
}
