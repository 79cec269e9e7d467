package org.veilcard.server.wallet;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jose.JOSEObject;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.RefusedException;
import org.veilcard.server.format.Binding;
import org.veilcard.server.format.Forms;
import org.veilcard.server.format.Origins;

/**
 * The verifier behind a request's link, by OpenID4VP 1.0 with direct_post.
 *
 * <p>The wallet has no list of whom to trust, so it knows a verifier only by where the answer goes,
 * which TLS vouches for. The name that a presentation is bound to must be that place's own.
 * Otherwise a site could collect a presentation that is good for another.
 */
final class RemoteVerifier {
  private final WebClient web;
  private final Map<String, String> fields;
  final URI responseUri;

  RemoteVerifier(WebClient web, String link) throws IOException {
    this.web = web;
    Map<String, String> linked = Forms.ofLink(link);
    String reference = linked.get("request_uri");
    fields = reference == null ? linked : requestObject(web.get(WebClient.safe(reference)));
    if (!fields.containsKey("client_id")) {
      throw new BadInputException(
          "The link is not a request, which starts with openid4vp://. Put it in quotes");
    }
    if (!field("response_type").equals("vp_token")
        || !field("response_mode").equals("direct_post")
        || fields.containsKey("transaction_data")) {
      throw new RefusedException(
          "The wallet answers only with a vp_token by direct_post, and signs no transaction data");
    }
    String client = field("client_id");
    String target = fields.getOrDefault("response_uri", client.replaceFirst("^redirect_uri:", ""));
    responseUri =
        reference == null
            ? WebClient.safe(target)
            : WebClient.namedBy(WebClient.safe(reference), target);
    if (!client.equals("redirect_uri:" + target)
        && !client.equals("x509_san_dns:" + responseUri.getHost())) {
      throw new RefusedException(
          "The verifier calls itself %s, but the answer would go to %s"
              .formatted(Choices.quote(client), Origins.of(responseUri)));
    }
  }

  Binding binding() {
    return new Binding(field("client_id"), field("nonce"));
  }

  JsonNode query() {
    return Forms.jsonOfLink(field("dcql_query"));
  }

  /** Fetches something that the request refers to, from the verifier alone. */
  String fetch(String address) throws IOException {
    URI url = WebClient.safe(address);
    if (!Origins.of(url).equals(Origins.of(responseUri))) {
      throw new RefusedException(
          "The request refers to " + Origins.of(url) + ", which is not its verifier");
    }
    return web.get(url);
  }

  /** Posts the answer, and returns where the verifier would like the holder's browser to go. */
  Optional<String> answer(JsonNode vpToken) throws IOException {
    String reply = post(vpToken);
    return Optional.of(reply)
        .filter(text -> text.startsWith("{"))
        .map(text -> Json.parse(text).path("redirect_uri").textValue());
  }

  private String post(JsonNode vpToken) throws IOException {
    Map<String, String> form = new HashMap<>(Map.of("vp_token", vpToken.toString()));
    Optional.ofNullable(fields.get("state")).ifPresent(state -> form.put("state", state));
    return web.postForm(responseUri, form);
  }

  private String field(String name) {
    return Optional.ofNullable(fields.get(name))
        .orElseThrow(
            () ->
                new BadInputException(
                    "The request lacks " + name + ". Copy the whole link, and put it in quotes"));
  }

  /** Its signature adds nothing here, as the verifier is known by where the answer goes. */
  private static Map<String, String> requestObject(String jwt) {
    try {
      Map<String, String> fields = new HashMap<>();
      Json.parse(JOSEObject.split(jwt.strip())[1].decodeToString())
          .properties()
          .forEach(
              member ->
                  fields.put(
                      member.getKey(),
                      member.getValue().isTextual()
                          ? member.getValue().textValue()
                          : member.getValue().toString()));
      return fields;
    } catch (ParseException e) {
      throw new BadInputException("The verifier's request is not a JWT", e);
    }
  }
}
