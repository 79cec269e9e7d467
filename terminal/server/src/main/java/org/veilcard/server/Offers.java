package org.veilcard.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.IssuerSession;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.RefusedException;
import org.veilcard.server.format.BatchIssuance;
import org.veilcard.server.format.Forms;
import org.veilcard.server.format.Origins;
import org.veilcard.server.format.WireFormat;

/**
 * An offer's life, from the application's order to the wallet's word that it has stored the
 * credential (OpenID4VCI 1.0, with the pre-authorised code).
 */
public final class Offers {
  /** The one grant type. */
  public static final String GRANT = "urn:ietf:params:oauth:grant-type:pre-authorized_code";

  /** The most credentials of one request to the credential endpoint. */
  public static final int BATCH_SIZE = 50;

  private static final Duration TOKEN_LIFE = Duration.ofMinutes(10);
  private static final int CODE_TRIES = 5;

  /** A card on the curve blinds a token in about a second. */
  private static final Duration TURN_LIMIT = Duration.ofSeconds(5);

  private final Catalogue catalogue;
  private final ServerStore store;
  private final ResultBook results;
  private final Supplier<String> base;

  Offers(Catalogue catalogue, ServerStore store, Supplier<String> base) {
    this.catalogue = catalogue;
    this.store = store;
    this.results = new ResultBook(store);
    this.base = base;
  }

  /**
   * Makes an offer.
   *
   * @throws BadInputException if it could not be issued
   */
  public Invitation create(JsonNode order) {
    OfferOrder.of(order, catalogue).check();
    if (order.has("after")) {
      Origins.requireOwnPseudonym(catalogue.request(order.get("after")), URI.create(base.get()));
    }
    return open(order, Codes.batch());
  }

  /** Makes a new offer of the same sale, for a wallet that lost its card or its connection. */
  public Optional<Invitation> renew(String id) {
    return stored(id).map(old -> open(old.get("order"), Json.integer(old, "batch")));
  }

  /** Returns an offer with its status, until an hour after it has expired. */
  public Optional<Invitation> find(String id) {
    return stored(id).map(offer -> invitation(id, offer));
  }

  /** The token endpoint: exchanges a code, once, for an access token. */
  public JsonNode redeem(String code, Optional<String> transactionCode) {
    String key = Codes.key("code", code);
    String id = store.get(key).orElseThrow(Offers::unknownCode);
    JsonNode offer = current(id).orElseThrow(Offers::unknownCode);
    if (offer.has("tx_code") != transactionCode.isPresent()) {
      throw new ProtocolError(
          "invalid_request",
          offer.has("tx_code")
              ? "This offer needs its transaction code"
              : "This offer has no transaction code");
    }
    transactionCode.ifPresent(typed -> checkTransactionCode(id, offer, typed));
    if (store.take(key).isEmpty()) {
      throw unknownCode();
    }
    results.put(id, offer, ResultBook.status("redeemed"));
    String token = Codes.draw();
    Stream.of("access", "notification")
        .forEach(use -> store.put(Codes.key(use, token), id, store.now().plus(TOKEN_LIFE)));
    return Json.object()
        .put("access_token", token)
        .put("token_type", "Bearer")
        .put("expires_in", TOKEN_LIFE.toSeconds());
  }

  /** The nonce endpoint. */
  public JsonNode nonce() {
    String nonce = Codes.draw();
    store.put(Codes.key("proof", nonce), "", store.now().plus(TOKEN_LIFE));
    return Json.object().put("c_nonce", nonce);
  }

  /** The credential endpoint. Only a request that is answered uses up the access token. */
  public JsonNode credentials(String accessToken, JsonNode request) {
    String id = store.get(Codes.key("access", accessToken)).orElseThrow(Offers::unknownToken);
    JsonNode offer = current(id).orElseThrow(Offers::unknownToken);
    Issuer issuer = OfferOrder.of(offer.get("order"), catalogue).issuer();
    if (!request.path("credential_configuration_id").asText().equals(issuer.type().name())) {
      throw new ProtocolError(
          "unknown_credential_configuration", "The offer is for '" + issuer.type().name() + "'");
    }
    BatchIssuance.Proven keys = proven(issuer, request);
    if (store.take(Codes.key("access", accessToken)).isEmpty()) {
      throw unknownToken();
    }
    ObjectNode response = Json.object().put("notification_id", Codes.draw());
    ArrayNode credentials = response.putArray("credentials");
    try (IssuerSession session = begin(offer)) {
      keys.sign(issuer, session.terms())
          .forEach(credential -> credentials.addObject().put("credential", credential));
    }
    results.put(id, offer, ResultBook.status("issued"));
    return response;
  }

  /** Uses up an access token on an issuance in several steps. */
  public Dialogue converse(String accessToken) {
    String id = store.take(Codes.key("access", accessToken)).orElseThrow(Offers::unknownToken);
    JsonNode offer = current(id).orElseThrow(Offers::unknownToken);
    return new Dialogue(begin(offer), result -> results.put(id, offer, result));
  }

  /** The notification endpoint: notes whether the wallet has stored what it was sent. */
  public void notified(String accessToken, JsonNode notification) {
    String id = store.get(Codes.key("notification", accessToken)).orElseThrow(Offers::unknownToken);
    JsonNode offer = stored(id).orElseThrow(Offers::unknownToken);
    boolean accepted = notification.path("event").asText().equals("credential_accepted");
    ObjectNode result = results.get(id, offer);
    // A wallet cannot claim to have stored what was never issued.
    if (!accepted || result.path("status").asText().equals("issued")) {
      results.put(id, offer, result.put("status", accepted ? "stored" : "failed"));
    }
  }

  private Invitation open(JsonNode order, long batch) {
    String id = Codes.draw();
    String code = Codes.draw();
    Instant end = results.end(order);
    ObjectNode offer =
        Json.object()
            .put("code", code)
            .put("batch", batch)
            .put("ends", end.toEpochMilli())
            .set("order", order);
    if (!order.has("tx_code") || Json.bool(order, "tx_code")) {
      offer.put("tx_code", Codes.sixDigits());
    }
    store.put(Codes.key("offer", id), offer.toString(), end.plus(ResultBook.KEPT));
    store.put(Codes.key("code", code), id, end);
    store.put(latestOf(offer), id, end.plus(ResultBook.KEPT));
    return invitation(id, offer);
  }

  private Invitation invitation(String id, JsonNode offer) {
    ObjectNode json = Json.object().put("credential_issuer", base.get());
    json.putArray("credential_configuration_ids").add(offer.at("/order/issuer"));
    ObjectNode grant =
        json.putObject("grants")
            .putObject(GRANT)
            .put("pre-authorized_code", Json.text(offer, "code"));
    Optional<String> transactionCode =
        Optional.ofNullable(offer.get("tx_code")).map(JsonNode::asText);
    transactionCode.ifPresent(
        code ->
            grant.putObject("tx_code").put("input_mode", "numeric").put("length", code.length()));
    String link =
        "openid-credential-offer://?" + Forms.encode(Map.of("credential_offer", json.toString()));
    return new Invitation(
        id, link, base.get() + "/offers/" + id, transactionCode, results.get(id, offer));
  }

  /** As with a PIN, the try is counted before it is compared. */
  private void checkTransactionCode(String id, JsonNode offer, String typed) {
    long tries = store.count(Codes.key("tries", id), ResultBook.endOf(offer));
    if (tries <= CODE_TRIES
        && MessageDigest.isEqual(
            typed.getBytes(UTF_8), Json.text(offer, "tx_code").getBytes(UTF_8))) {
      return;
    }
    if (tries < CODE_TRIES) {
      throw new ProtocolError(
          "invalid_grant", "The transaction code is wrong. Tries left: " + (CODE_TRIES - tries));
    }
    store
        .take(Codes.key("code", Json.text(offer, "code")))
        .ifPresent(open -> results.put(id, offer, ResultBook.status("locked")));
    throw new ProtocolError(
        "invalid_grant", "The transaction code was wrong too often. Ask for a new offer");
  }

  private BatchIssuance.Proven proven(Issuer issuer, JsonNode request) {
    BatchIssuance format =
        WireFormat.of(issuer.request())
            .batchIssuance()
            .orElseThrow(
                () ->
                    new ProtocolError(
                        "invalid_credential_request", "This credential is issued in a dialogue"));
    List<String> proofs = request.at("/proofs/jwt").valueStream().map(JsonNode::asText).toList();
    if (proofs.isEmpty() || proofs.size() > BATCH_SIZE) {
      throw new ProtocolError(
          "invalid_proof", "Send 1 to " + BATCH_SIZE + " key proofs of the type jwt");
    }
    BatchIssuance.Proven keys;
    try {
      keys = format.check(proofs, base.get());
    } catch (RefusedException e) {
      throw new ProtocolError("invalid_proof", String.valueOf(e.getMessage()));
    }
    if (!keys.nonces().stream()
        .allMatch(nonce -> store.take(Codes.key("proof", nonce)).isPresent())) {
      throw new ProtocolError("invalid_nonce", "A key proof's nonce is unknown, used or expired");
    }
    return keys;
  }

  private IssuerSession begin(JsonNode offer) {
    OfferOrder order = OfferOrder.of(offer.get("order"), catalogue);
    Issuer shared =
        order
            .issuer()
            .takingTurnsThrough(
                store.turns(order.issuer().publicHalf().keyFingerprint(), TURN_LIMIT))
            .countingSalesIn(sale -> store.count("sale-" + sale, Instant.MAX));
    return order.begin(shared, Json.integer(offer, "batch"));
  }

  /** Returns an offer unless a renewal has taken its place. */
  private Optional<JsonNode> current(String id) {
    return stored(id).filter(offer -> store.get(latestOf(offer)).equals(Optional.of(id)));
  }

  private static String latestOf(JsonNode offer) {
    return Codes.key("latest", offer.get("batch").asText());
  }

  private Optional<JsonNode> stored(String id) {
    return store.get(Codes.key("offer", id)).map(Json::parse);
  }

  private static ProtocolError unknownCode() {
    return new ProtocolError(
        "invalid_grant", "The offer was already used, or has expired. Ask for a new one");
  }

  private static ProtocolError unknownToken() {
    return new ProtocolError(
        ProtocolError.INVALID_TOKEN, "The access token is unknown, used or expired");
  }
}
