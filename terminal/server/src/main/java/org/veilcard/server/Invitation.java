package org.veilcard.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import org.veilcard.credentials.Json;

/**
 * An offer or a request, as the application that made it sees it.
 *
 * @param id names it to the application and on its page; a wallet never learns it
 * @param link what the wallet opens, or scans as a QR code
 * @param page shows the link, and then the result, to whoever has this address
 * @param transactionCode what the holder must type to take an offer. Send it by another way.
 * @param result the {@code status}, and what has been proved or has gone wrong
 */
public record Invitation(
    String id, String link, String page, Optional<String> transactionCode, JsonNode result) {
  public InvitationStatus status() {
    return InvitationStatus.of(result);
  }

  /** Returns the API's answer. */
  public JsonNode toJson() {
    ObjectNode json = Json.object().put("id", id).put("link", link).put("page", page);
    transactionCode.ifPresent(code -> json.put("tx_code", code));
    return json.setAll((ObjectNode) result);
  }
}
