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

  static ObjectNode status(String status) {
    return Json.object().put("status", status);
  }

  static ObjectNode failure(String status, Exception cause) {
    return status(status).put("error", cause.getMessage());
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

  void put(String id, JsonNode stored, JsonNode result) {
    store.put(Codes.key("result", id), result.toString(), endOf(stored).plus(KEPT));
  }

  ObjectNode get(String id, JsonNode stored) {
    return store
        .get(Codes.key("result", id))
        .map(text -> (ObjectNode) Json.parse(text))
        .orElseGet(
            () ->
                status(
                    store.now().isBefore(endOf(stored)) ? Invitation.WAITING : Invitation.EXPIRED));
  }
}
