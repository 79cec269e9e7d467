package org.veilcard.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.veilcard.credentials.Json;
import org.veilcard.server.format.Forms;
import org.veilcard.server.format.Origins;

/** The application's side of offers. {@link Deliveries} is the wallet's. */
public final class Offers {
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
    return open(order, Codes.batch(), false);
  }

  /** Makes a new offer of the same sale, for a wallet that lost its card or its connection. */
  public Optional<Invitation> renew(String id) {
    return StoredOffer.find(store, id).map(old -> open(old.order(), old.batch(), true));
  }

  /** Returns an offer with its status, until an hour after it has expired. */
  public Optional<Invitation> find(String id) {
    return StoredOffer.find(store, id).map(this::invitation);
  }

  private Invitation open(JsonNode order, long batch, boolean isRenewal) {
    boolean needsCode = !order.has("tx_code") || Json.bool(order, "tx_code");
    StoredOffer offer =
        new StoredOffer(
            Codes.draw(),
            Codes.draw(),
            needsCode ? Optional.of(Codes.sixDigits()) : Optional.empty(),
            batch,
            isRenewal,
            results.end(order),
            order);
    offer.save(store);
    return invitation(offer);
  }

  private Invitation invitation(StoredOffer offer) {
    JsonNode result = results.get(offer.id(), offer.end());
    InvitationStatus status = InvitationStatus.of(result);
    if ((status == InvitationStatus.WAITING || status == InvitationStatus.REDEEMED)
        && !offer.isLatest(store)) {
      result = InvitationStatus.WITHDRAWN.result();
    }
    String page = base.get() + "/offers/" + offer.id();
    return new Invitation(offer.id(), link(offer), page, offer.transactionCode(), result);
  }

  private String link(StoredOffer offer) {
    ObjectNode json = Json.object().put("credential_issuer", base.get());
    json.putArray("credential_configuration_ids").add(offer.order().get("issuer"));
    ObjectNode grant =
        json.putObject("grants")
            .putObject(Deliveries.GRANT)
            .put("pre-authorized_code", offer.code());
    offer
        .transactionCode()
        .ifPresent(
            code ->
                grant
                    .putObject("tx_code")
                    .put("input_mode", "numeric")
                    .put("length", code.length()));
    return "openid-credential-offer://?"
        + Forms.encode(Map.of("credential_offer", json.toString()));
  }
}
