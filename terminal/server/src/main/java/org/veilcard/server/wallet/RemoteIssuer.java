package org.veilcard.server.wallet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.server.Deliveries;
import org.veilcard.server.format.BatchIssuance;
import org.veilcard.server.format.Forms;
import org.veilcard.server.format.Origins;

/** The issuer behind an offer's link, by OpenID4VCI 1.0 with the pre-authorised code. */
final class RemoteIssuer {
  private final WebClient web;
  private final JsonNode offer;
  private final JsonNode grant;
  private final JsonNode metadata;
  final URI url;

  /** Reads the offer and the issuer's metadata. Nothing is used up. */
  RemoteIssuer(WebClient web, String link) throws IOException {
    this.web = web;
    Map<String, String> fields = Forms.ofLink(link);
    String byValue = fields.get("credential_offer");
    String byReference = fields.get("credential_offer_uri");
    if (byValue != null) {
      offer = Forms.jsonOfLink(byValue);
      url = WebClient.safe(Json.text(offer, "credential_issuer"));
    } else if (byReference != null) {
      URI source = WebClient.safe(byReference);
      offer = Json.parse(web.get(source));
      url = WebClient.namedBy(source, Json.text(offer, "credential_issuer"));
    } else {
      throw new BadInputException(
          "The link is not an offer, which starts with openid-credential-offer://. Put it in quotes");
    }
    grant = offer.path("grants").path(Deliveries.GRANT);
    if (!grant.isObject()) {
      throw new RefusedException(
          "The offer has no pre-authorised code, and the wallet takes no other kind");
    }
    metadata = wellKnown(url, "openid-credential-issuer", "credential_issuer");
  }

  List<String> offered() {
    return Json.texts(offer, "credential_configuration_ids");
  }

  JsonNode configuration(String id) {
    return Json.field(Json.field(metadata, "credential_configurations_supported"), id);
  }

  /** Returns Veilcard's own description of a type, if the issuer has one. */
  Optional<PublicIssuer> type(String id) throws IOException {
    JsonNode configuration = configuration(id);
    return configuration.has("veilcard_issuer_uri")
        ? Optional.of(
            PublicIssuer.fromBytes(
                web.get(endpoint(configuration, "veilcard_issuer_uri")).getBytes(UTF_8)))
        : Optional.empty();
  }

  /** Returns the JSON Web Keys that the issuer publishes, if it has a page for them. */
  List<JsonNode> keys() throws IOException {
    Optional<String> page = web.getIfFound(wellKnownUrl(url, "jwt-vc-issuer"));
    if (page.isEmpty()) {
      return List.of();
    }
    JsonNode published = metadataOf(url, page.get(), "issuer");
    JsonNode set =
        published.has("jwks_uri")
            ? Json.parse(web.get(endpoint(published, "jwks_uri")))
            : published.path("jwks");
    return Json.items(set, "keys");
  }

  int batchSize() {
    return Math.max(1, metadata.at("/batch_credential_issuance/batch_size").asInt(1));
  }

  /** Uses up the offer's code, and returns the access token. */
  String redeem(WalletUser user) throws IOException {
    List<String> named = Json.texts(metadata, "authorization_servers");
    List<String> servers = named.isEmpty() ? List.of(url.toString()) : named;
    String server = grant.path("authorization_server").asText(servers.get(0));
    // Whoever has seen the link can change it, and would be sent the transaction code.
    if (!servers.contains(server)) {
      throw new RefusedException(
          "The link names an authorization server that is not the issuer's: "
              + Choices.quote(server));
    }
    URI endpoint =
        endpoint(
            wellKnown(WebClient.namedBy(url, server), "oauth-authorization-server", "issuer"),
            "token_endpoint");
    Map<String, String> form =
        new HashMap<>(
            Map.of(
                "grant_type",
                Deliveries.GRANT,
                "pre-authorized_code",
                Json.text(grant, "pre-authorized_code")));
    if (grant.has("tx_code")) {
      form.put("tx_code", user.transactionCode());
    }
    try {
      return Json.text(Json.parse(web.postForm(endpoint, form)), "access_token");
    } catch (IOException e) {
      throw new IOException(
          e.getMessage()
              + "\nOpen the link again. If it is used up by then, ask "
              + Origins.of(url)
              + " to renew the offer.",
          e);
    }
  }

  DialogueSocket dialogue() throws IOException {
    return web.dialogue(endpoint(metadata, "veilcard_dialogue_endpoint"));
  }

  /**
   * Tells the issuer how it ended, if it wants to know. The card has the truth, so this may fail.
   */
  void notifyOf(String accessToken, String notificationId, boolean stored) {
    if (!metadata.has("notification_endpoint") || notificationId.isEmpty()) {
      return;
    }
    try {
      web.postJson(
          endpoint(metadata, "notification_endpoint"),
          accessToken,
          Json.object()
              .put("notification_id", notificationId)
              .put("event", stored ? "credential_accepted" : "credential_failure"));
    } catch (IOException | RefusedException unheard) {
      // The issuer's status then stays at what it saw last.
    }
  }

  /** The credential endpoint, for one offered type. */
  final class Endpoint implements BatchIssuance.Source {
    private final String id;
    private final Optional<PublicIssuer> type;
    private final List<JsonNode> keys;
    private final String accessToken;
    String notificationId = "";

    Endpoint(String id, Optional<PublicIssuer> type, List<JsonNode> keys, String accessToken) {
      this.keys = keys;
      this.id = id;
      this.type = type;
      this.accessToken = accessToken;
    }

    @Override
    public String issuerId() {
      return url.toString();
    }

    @Override
    public Optional<PublicIssuer> knownType() {
      return type;
    }

    @Override
    public List<JsonNode> keys() {
      return keys;
    }

    @Override
    public String nonce() throws IOException {
      return metadata.has("nonce_endpoint")
          ? Json.text(
              Json.parse(web.postForm(endpoint(metadata, "nonce_endpoint"), Map.of())), "c_nonce")
          : "";
    }

    @Override
    public List<String> credentials(List<String> proofs) throws IOException {
      ObjectNode request = Json.object().put("credential_configuration_id", id);
      proofs.forEach(request.putObject("proofs").putArray("jwt")::add);
      JsonNode response =
          Json.parse(web.postJson(endpoint(metadata, "credential_endpoint"), accessToken, request));
      notificationId = response.path("notification_id").asText();
      List<String> credentials =
          Json.items(response, "credentials").stream()
              .map(each -> Json.text(each, "credential"))
              .toList();
      if (credentials.isEmpty()) {
        throw new RefusedException(
            "The issuer sent no credential, and the wallet cannot wait for a deferred one.");
      }
      return credentials;
    }
  }

  private URI endpoint(JsonNode json, String field) {
    return WebClient.namedBy(url, Json.text(json, field));
  }

  private JsonNode wellKnown(URI party, String name, String ownName) throws IOException {
    return metadataOf(party, web.get(wellKnownUrl(party, name)), ownName);
  }

  /** The well-known segment goes before the party's own path (RFC 8615). */
  private static URI wellKnownUrl(URI party, String name) {
    return URI.create(
        Origins.of(party) + "/.well-known/" + name + party.getRawPath().replaceFirst("/$", ""));
  }

  private static JsonNode metadataOf(URI party, String text, String ownName) {
    JsonNode json = Json.parse(text);
    if (!Json.text(json, ownName).equals(party.toString())) {
      throw new RefusedException(
          "The metadata at " + Origins.of(party) + " is that of another issuer");
    }
    return json;
  }
}
