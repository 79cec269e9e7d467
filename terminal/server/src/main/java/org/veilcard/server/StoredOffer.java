package org.veilcard.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.Optional;
import org.veilcard.credentials.Json;

/**
 * An offer as the store keeps it.
 *
 * @param code the pre-authorised code in its link
 * @param batch names the sale, which an offer shares with its renewals
 * @param order what the application asked for: see {@link OfferOrder}
 */
record StoredOffer(
    String id,
    String code,
    Optional<String> transactionCode,
    long batch,
    boolean isRenewal,
    Instant end,
    JsonNode order) {

  static Optional<StoredOffer> find(ServerStore store, String id) {
    return store
        .get(Codes.key("offer", id))
        .map(Json::parse)
        .map(
            json ->
                new StoredOffer(
                    id,
                    Json.text(json, "code"),
                    Optional.ofNullable(json.get("tx_code")).map(JsonNode::asText),
                    Json.integer(json, "batch"),
                    Json.bool(json, "renewal"),
                    ResultBook.endOf(json),
                    json.get("order")));
  }

  /** Stores this offer, and so withdraws every earlier one of its sale. */
  void save(ServerStore store) {
    ObjectNode json =
        Json.object()
            .put("code", code)
            .put("batch", batch)
            .put("renewal", isRenewal)
            .put("ends", end.toEpochMilli())
            .set("order", order);
    transactionCode.ifPresent(digits -> json.put("tx_code", digits));
    store.put(Codes.key("offer", id), json.toString(), end.plus(ResultBook.KEPT));
    store.put(Codes.key("code", code), id, end);
    store.put(latestKey(), id, end.plus(ResultBook.KEPT));
  }

  /** Tells whether no renewal has taken its place. */
  boolean isLatest(ServerStore store) {
    return store.get(latestKey()).equals(Optional.of(id));
  }

  private String latestKey() {
    return Codes.key("latest", Long.toString(batch));
  }
}
