package org.veilcard.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.Json;

/** What became of each offer and request. */
final class ResultBook {
  /** How long an offer or request is kept after its link has expired, for its result to be read. */
  static final Duration KEPT = Duration.ofHours(1);

  private static final long DEFAULT_SECONDS = 600;
  private static final long MOST_SECONDS = 86_400;

  private static final String LAPSES = "lapses";

  private final ServerStore store;

  ResultBook(ServerStore store) {
    this.store = store;
  }

  /** Returns when a link expires, by the optional member {@code expires_in}. */
  Instant end(JsonNode order) {
    long seconds = order.has("expires_in") ? Json.integer(order, "expires_in") : DEFAULT_SECONDS;
    if (seconds < 1 || seconds > MOST_SECONDS) {
      throw new BadInputException("'expires_in' is 1 to " + MOST_SECONDS + " seconds");
    }
    return store.now().plusSeconds(seconds);
  }

  /** Reads the end that was stored with an offer or request. */
  static Instant endOf(JsonNode stored) {
    return Instant.ofEpochMilli(Json.integer(stored, "ends"));
  }

  static ObjectNode failure(InvitationStatus status, Exception cause) {
    return status.result().put("error", cause.getMessage());
  }

  /** Adds what a proof has shown to a result. */
  static ObjectNode with(ObjectNode result, Disclosure shown) {
    ObjectNode attributes = result.putObject("attributes");
    shown
        .attributes()
        .forEach(
            (name, value) ->
                attributes.putPOJO(name, value instanceof LocalDate ? value.toString() : value));
    shown.pseudonym().ifPresent(pseudonym -> result.put("pseudonym", pseudonym));
    shown
        .commitments()
        .forEach((name, value) -> result.withObjectProperty("commitments").put(name, value));
    shown.proved().forEach(claim -> result.withArrayProperty("proved").add(claim));
    return result;
  }

  /** Keeps the result of an offer or request whose link expires at {@code end}. */
  void put(String id, Instant end, JsonNode result) {
    store.put(Codes.key("result", id), result.toString(), end.plus(KEPT));
  }

  /** Notes that a wallet is at work on an offer, which has failed if it stays silent this long. */
  void putRedeemed(String id, Instant end, Duration patience) {
    put(
        id,
        end,
        InvitationStatus.REDEEMED.result().put(LAPSES, store.now().plus(patience).toEpochMilli()));
  }

  ObjectNode get(String id, Instant end) {
    ObjectNode result =
        store
            .get(Codes.key("result", id))
            .map(text -> (ObjectNode) Json.parse(text))
            .orElseGet(
                (store.now().isBefore(end) ? InvitationStatus.WAITING : InvitationStatus.EXPIRED)
                    ::result);
    JsonNode lapses = result.remove(LAPSES);
    return lapses == null || store.now().toEpochMilli() < lapses.asLong()
        ? result
        : InvitationStatus.FAILED.result().put("error", "The wallet did not come back");
  }
}
