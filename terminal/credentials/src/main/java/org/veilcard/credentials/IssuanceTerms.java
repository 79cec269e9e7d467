package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilcard.credentials.spi.Octets;

/**
 * An issuer's first message: all that it has settled for one credential, or one batch of tokens.
 *
 * @param values one for each attribute, as a card takes it; empty for one that is carried over
 * @param basis what the card must prove first, which may be {@link Clauses#NONE}
 * @param carried the source of each carried attribute, by its index in the new credential
 * @param batch the name of the sale, under which the card counts the tokens that it has received
 * @param tokens the size of the batch; 1 in a scheme without tokens
 */
public record IssuanceTerms(
    PublicIssuer issuer,
    List<byte[]> values,
    Clauses basis,
    SortedMap<Integer, AttributeRef> carried,
    long batch,
    int tokens) {
  /** The most tokens that a card counts for one batch. */
  public static final int MAX_TOKENS = 0x7FFF;

  private static final int FORMAT = 1;

  /** Checks that the scheme can issue on these terms. */
  public IssuanceTerms {
    if (tokens != 1 && !issuer.scheme().has(Capability.TOKENS)) {
      throw new BadInputException(
          issuer.scheme() + " has no tokens: one credential serves any number of showings.");
    }
    if (tokens < 1 || tokens > MAX_TOKENS) {
      throw new BadInputException("A batch has 1 to " + MAX_TOKENS + " tokens.");
    }
    if (values.size() != issuer.type().attributes().size()) {
      throw new BadInputException("The terms need one value for each attribute");
    }
    if (!basis.equals(Clauses.NONE)) {
      issuer.scheme().require(Capability.ISSUANCE_ON_A_SHOWING);
    }
  }

  /** Returns what the card must prove first. */
  public Optional<Request> request() {
    return Request.unlessEmpty(basis);
  }

  /** Reads what {@link #toJson} wrote, or throws {@link BadInputException}. */
  public static IssuanceTerms fromJson(String text) {
    JsonNode json = Json.parse(text, RequestJson.MAX_BYTES);
    Json.requireFormat(json, FORMAT);
    Json.allowFields(json, "format", "issuer", "values", "after", "carry", "batch", "tokens");
    PublicIssuer issuer = IssuerFolder.fromJson(Json.field(json, "issuer"));
    Clauses basis =
        json.has("after") ? RequestJson.read(json.get("after")).clauses() : Clauses.NONE;
    JsonNode given = Json.field(json, "values");
    List<byte[]> values =
        issuer.type().attributes().stream().map(each -> Json.hex(given, each.name())).toList();
    JsonNode carry = Json.requireObject(Json.field(json, "carry"));
    SortedMap<Integer, AttributeRef> carried = new TreeMap<>();
    carry
        .fieldNames()
        .forEachRemaining(
            name ->
                carried.put(
                    AttributeRef.of(issuer, name).index(), basis.field(Json.text(carry, name))));
    long batch = Octets.number(Json.hex(json, "batch")).longValue();
    int tokens = (int) Math.max(0, Math.min(Json.integer(json, "tokens"), Integer.MAX_VALUE));
    return new IssuanceTerms(issuer, values, basis, carried, batch, tokens);
  }

  /** Returns the message, with the issuer's public key, for a holder elsewhere. */
  public String toJson() {
    ObjectNode json = Json.object().put("format", FORMAT);
    json.set("issuer", IssuerFolder.toJson(issuer));
    ObjectNode given = json.putObject("values");
    for (int index = 1; index <= values.size(); index++) {
      given.put(name(index), HexFormat.of().formatHex(values.get(index - 1)));
    }
    request().ifPresent(request -> json.set("after", RequestJson.write(request)));
    ObjectNode carry = json.putObject("carry");
    carried.forEach((index, source) -> carry.put(name(index), source.toString()));
    return Json.pretty(json.put("batch", HexFormat.of().toHexDigits(batch)).put("tokens", tokens));
  }

  private String name(int index) {
    return new AttributeRef(issuer, index).attribute().name();
  }
}
