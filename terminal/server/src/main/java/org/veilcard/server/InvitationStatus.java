package org.veilcard.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import org.veilcard.credentials.Json;

/** Where an offer or a request stands. The API has these names in lower case. */
public enum InvitationStatus {
  /** No wallet has answered yet. */
  WAITING,
  /** No wallet answered in time. */
  EXPIRED,

  /** A wallet has taken the offer, and is fetching the credential. */
  REDEEMED,
  /** The credential was sent. Not every wallet says what then became of it. */
  ISSUED,
  STORED,
  /** The wallet did not get the whole credential, so the offer needs to be renewed. */
  FAILED,
  /** The transaction code was wrong too often. */
  LOCKED,
  /** A renewal has taken the offer's place. */
  WITHDRAWN,

  VERIFIED,
  REFUSED,
  DECLINED;

  static InvitationStatus of(JsonNode result) {
    return valueOf(Json.text(result, "status").toUpperCase(Locale.ROOT));
  }

  /** Tells whether a wallet may still change it. */
  public boolean isPending() {
    return this == WAITING || this == REDEEMED || this == ISSUED;
  }

  /** Returns a result that has only this status. */
  ObjectNode result() {
    return Json.object().put("status", toString());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
