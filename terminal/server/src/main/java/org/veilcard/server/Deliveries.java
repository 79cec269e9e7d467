package org.veilcard.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.IssuerSession;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.RefusedException;
import org.veilcard.server.format.BatchIssuance;
import org.veilcard.server.format.WireFormat;

/**
 * The wallet's side of offers, from the code in the link to its word that it has stored the
 * credential (OpenID4VCI 1.0, with the pre-authorised code).
 */
public final class Deliveries {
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

  Deliveries(Catalogue catalogue, ServerStore store, Supplier<String> base) {
    this.catalogue = catalogue;
    this.store = store;
    this.results = new ResultBook(store);
    this.base = base;
  }

  /** The token endpoint: exchanges a code, once, for an access token. */
  public JsonNode redeem(String code, Optional<String> transactionCode) {
    String key = Codes.key("code", code);
    String id = store.get(key).orElseThrow(Deliveries::unknownCode);
    StoredOffer offer = current(id).orElseThrow(Deliveries::unknownCode);
    if (offer.transactionCode().isPresent() != transactionCode.isPresent()) {
      throw new ProtocolError(
          "invalid_request",
          offer.transactionCode().isPresent()
              ? "This offer needs its transaction code"
              : "This offer has no transaction code");
    }
    transactionCode.ifPresent(typed -> checkTransactionCode(offer, typed));
    if (store.take(key).isEmpty()) {
      throw unknownCode();
    }
    results.putRedeemed(id, offer.end(), TOKEN_LIFE);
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
    String id = store.get(Codes.key("access", accessToken)).orElseThrow(Deliveries::unknownToken);
    StoredOffer offer = current(id).orElseThrow(Deliveries::unknownToken);
    Issuer issuer = order(offer).issuer();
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
    results.put(id, offer.end(), InvitationStatus.ISSUED.result());
    return response;
  }

  /** Uses up an access token on an issuance in several steps. */
  public Dialogue converse(String accessToken) {
    String id = store.take(Codes.key("access", accessToken)).orElseThrow(Deliveries::unknownToken);
    StoredOffer offer = current(id).orElseThrow(Deliveries::unknownToken);
    return new Dialogue(
        begin(offer),
        () -> results.putRedeemed(id, offer.end(), TOKEN_LIFE),
        result -> results.put(id, offer.end(), result));
  }

  /** The notification endpoint: notes whether the wallet has stored what it was sent. */
  public void notified(String accessToken, JsonNode notification) {
    String id =
        store.get(Codes.key("notification", accessToken)).orElseThrow(Deliveries::unknownToken);
    StoredOffer offer = StoredOffer.find(store, id).orElseThrow(Deliveries::unknownToken);
    ObjectNode result = results.get(id, offer.end());
    InvitationStatus claimed =
        switch (notification.path("event").asText()) {
          case "credential_accepted" -> InvitationStatus.STORED;
          case "credential_failure", "credential_deleted" -> InvitationStatus.FAILED;
          default ->
              throw new ProtocolError("invalid_notification_request", "The event is unknown");
        };
    if (claimed == InvitationStatus.FAILED || canBeStored(offer, InvitationStatus.of(result))) {
      results.put(id, offer.end(), result.setAll(claimed.result()));
    }
  }

  /**
   * A wallet cannot claim to have stored what was never issued. But of a renewed sale of tokens it
   * fetches only what its card lacks, so the issuer never comes to the end.
   */
  private boolean canBeStored(StoredOffer offer, InvitationStatus status) {
    return status == InvitationStatus.ISSUED
        || (status == InvitationStatus.REDEEMED
            && offer.isRenewal()
            && order(offer).issuer().scheme().has(Capability.TOKENS));
  }

  /** As with a PIN, the try is counted before it is compared. */
  private void checkTransactionCode(StoredOffer offer, String typed) {
    long tries = store.count(Codes.key("tries", offer.id()), offer.end());
    if (tries <= CODE_TRIES
        && MessageDigest.isEqual(
            typed.getBytes(UTF_8), offer.transactionCode().orElseThrow().getBytes(UTF_8))) {
      return;
    }
    if (tries < CODE_TRIES) {
      throw new ProtocolError(
          "invalid_grant", "The transaction code is wrong. Tries left: " + (CODE_TRIES - tries));
    }
    store
        .take(Codes.key("code", offer.code()))
        .ifPresent(open -> results.put(offer.id(), offer.end(), InvitationStatus.LOCKED.result()));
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

  private IssuerSession begin(StoredOffer offer) {
    OfferOrder order = order(offer);
    Issuer shared =
        order
            .issuer()
            .takingTurnsThrough(
                store.turns(order.issuer().publicHalf().keyFingerprint(), TURN_LIMIT))
            .countingSalesIn(sale -> store.count("sale-" + sale, Instant.MAX));
    return order.begin(shared, offer.batch());
  }

  private OfferOrder order(StoredOffer offer) {
    return OfferOrder.of(offer.order(), catalogue);
  }

  /** Returns an offer unless a renewal has taken its place. */
  private Optional<StoredOffer> current(String id) {
    return StoredOffer.find(store, id).filter(offer -> offer.isLatest(store));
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
