package org.veilcard.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import org.veilcard.credentials.Json;

/** JSON in requests and replies. */
final class JsonReplies {
  /** The largest request, which is also the limit of a proof. */
  static final int MAX_BYTES = 256 * 1024;

  private JsonReplies() {}

  static JsonNode body(Context context) {
    return Json.parse(context.bodyAsBytes(), MAX_BYTES);
  }

  static void send(Context context, Object json) {
    context.contentType(ContentType.APPLICATION_JSON).result(json.toString().getBytes(UTF_8));
  }

  static JsonNode error(String code, Exception cause) {
    return Json.object().put("error", code).put("error_description", cause.getMessage());
  }
}
