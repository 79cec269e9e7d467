package org.veilcard.server;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.IssuerSession;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Offer;

/** What an application asks to have issued: "Offers" in docs/server.md. */
record OfferOrder(Issuer issuer, JsonNode json, Catalogue catalogue) {
  static final int DEFAULT_TOKENS = 10;

  /** Reads an order, and refuses one that could not be issued. */
  static OfferOrder of(JsonNode json, Catalogue catalogue) {
    Json.allowFields(
        json, "issuer", "values", "tokens", "tx_code", "expires_in", "reference", "after", "carry");
    OfferOrder order = new OfferOrder(catalogue.issuer(Json.text(json, "issuer")), json, catalogue);
    if (order.issuer.type().isPass()) {
      throw new BadInputException("A pass is issued only at a desk");
    }
    return order;
  }

  /** Throws {@link BadInputException} unless {@link #begin} would work. Spends nothing. */
  void check() {
    int tokens = tokens();
    if (isOffer()) {
      offer().requireComplete();
    } else {
      issuer.begin(values(), 0, tokens).close();
    }
  }

  /**
   * Starts the issuance. Beginning it again with the same batch continues the same sale, under the
   * same revocation handle.
   */
  IssuerSession begin(Issuer shared, long batch) {
    OfferOrder order = new OfferOrder(shared, json, catalogue);
    if (!isOffer()) {
      return shared.begin(values(), batch, tokens());
    }
    boolean unnamed = issuer.type().isRevocable() && !json.has("reference");
    return (unnamed
            ? order.offer().reference("offer-" + HexFormat.of().toHexDigits(batch))
            : order.offer())
        .begin();
  }

  private boolean isOffer() {
    return issuer.type().isRevocable()
        || Stream.of("reference", "after", "carry").anyMatch(json::has);
  }

  private Offer offer() {
    Offer offer = issuer.offer(values());
    offer = json.has("after") ? offer.after(catalogue.request(json.get("after"))) : offer;
    for (Map.Entry<String, String> carried :
        (json.has("carry") ? Json.textsByName(json, "carry") : Map.<String, String>of())
            .entrySet()) {
      offer = offer.carry(carried.getKey(), carried.getValue());
    }
    return json.has("reference") ? offer.reference(Json.text(json, "reference")) : offer;
  }

  private int tokens() {
    boolean counted = issuer.scheme().has(Capability.TOKENS);
    boolean documents = issuer.scheme().has(Capability.DOCUMENTS);
    int most = documents ? Deliveries.BATCH_SIZE : counted ? IssuanceTerms.MAX_TOKENS : 1;
    if (!json.has("tokens")) {
      // Of documents the wallet chooses how many, as each is the same credential.
      return documents ? most : Math.min(DEFAULT_TOKENS, most);
    }
    long tokens = Json.integer(json, "tokens");
    if (tokens < 1 || tokens > most) {
      throw new BadInputException(
          counted
              ? "'tokens' is 1 to " + most + " for this type"
              : "This type has no tokens, so leave out 'tokens'");
    }
    return (int) tokens;
  }

  /** Objects and arrays stand for attributes with dotted names. */
  private Map<String, Object> values() {
    Map<String, Object> values = new LinkedHashMap<>();
    Json.requireObject(Json.field(json, "values"))
        .properties()
        .forEach(member -> flatten(member.getKey(), member.getValue(), values));
    return values;
  }

  private static void flatten(String name, JsonNode value, Map<String, Object> values) {
    if (value.isObject()) {
      value
          .properties()
          .forEach(member -> flatten(name + "." + member.getKey(), member.getValue(), values));
    } else if (value.isArray()) {
      IntStream.range(0, value.size()).forEach(i -> flatten(name + "." + i, value.get(i), values));
    } else if (value.isFloatingPointNumber()) {
      throw new BadInputException(
          "The attribute "
              + Choices.quote(name)
              + " is not a whole number. Put it in quotes to have it signed as text");
    } else if (!value.isNull() && values.put(name, value.asText()) != null) {
      throw new BadInputException("The attribute " + Choices.quote(name) + " is given twice");
    }
  }
}
