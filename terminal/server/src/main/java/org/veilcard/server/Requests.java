package org.veilcard.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Verifier;
import org.veilcard.server.format.Binding;
import org.veilcard.server.format.Forms;
import org.veilcard.server.format.Origins;
import org.veilcard.server.format.WireFormat;

/**
 * A request's life, from the application's policy to the result (OpenID4VP 1.0, with direct_post).
 */
public final class Requests {
  /** The one credential query's id. */
  private static final String QUERY = "credential";

  private final Catalogue catalogue;
  private final ServerStore store;
  private final ResultBook results;
  private final Verifier verifier;
  private final Supplier<String> base;

  Requests(Catalogue catalogue, ServerStore store, Supplier<String> base) {
    this.catalogue = catalogue;
    this.store = store;
    this.results = new ResultBook(store);
    this.verifier = new Verifier(store);
    this.base = base;
  }

  /**
   * Makes a request from a policy, which names its issuers as the catalogue does.
   *
   * @throws BadInputException if it could not be proved
   */
  public Invitation create(JsonNode order) {
    Instant end = results.end(Json.requireObject(order));
    JsonNode policy = order.<ObjectNode>deepCopy().without("expires_in");
    Origins.requireOwnPseudonym(catalogue.request(policy), URI.create(base.get()));
    String id = Codes.draw();
    String state = Codes.draw();
    JsonNode request =
        Json.object()
            .put("state", state)
            .put("nonce", Codes.draw())
            .put("ends", end.toEpochMilli())
            .set("policy", policy);
    store.put(Codes.key("request", id), request.toString(), end.plus(ResultBook.KEPT));
    store.put(Codes.key("state", state), id, end);
    return invitation(id, request);
  }

  /** Returns a request with its result, until an hour after it has expired. */
  public Optional<Invitation> find(String id) {
    return stored(id).map(request -> invitation(id, request));
  }

  /** Returns all that an open request asks, for a wallet that must prove more than DCQL can say. */
  public Optional<Request> asked(String state) {
    return store
        .get(Codes.key("state", state))
        .flatMap(this::stored)
        .map(request -> catalogue.request(request.get("policy")));
  }

  /** Takes a wallet's answer. A request is answered once, whether the answer is valid or not. */
  public void respond(String state, String vpToken) {
    String id = close(state);
    JsonNode stored = stored(id).orElseThrow(Requests::unknownState);
    try {
      Request request = catalogue.request(stored.get("policy"));
      JsonNode presentations = Json.array(Json.parse(vpToken), QUERY);
      if (presentations.size() != 1) {
        throw new RefusedException(
            "The request takes one presentation, not " + presentations.size());
      }
      Binding binding = new Binding(clientId(), Json.text(stored, "nonce"));
      ObjectNode result =
          ResultBook.with(
              InvitationStatus.VERIFIED.result(),
              WireFormat.of(request).verify(request, presentations.get(0), binding, verifier));
      if (!request.clauses().inspections().isEmpty()) {
        result.set("proof", presentations.get(0));
      }
      results.put(id, ResultBook.endOf(stored), result);
    } catch (RefusedException | BadInputException e) {
      results.put(id, ResultBook.endOf(stored), ResultBook.failure(InvitationStatus.REFUSED, e));
      throw new ProtocolError("invalid_request", String.valueOf(e.getMessage()));
    }
  }

  /** Takes a wallet's word that it will not answer. */
  public void decline(String state) {
    String id = close(state);
    stored(id)
        .ifPresent(
            stored ->
                results.put(id, ResultBook.endOf(stored), InvitationStatus.DECLINED.result()));
  }

  private String close(String state) {
    return store.take(Codes.key("state", state)).orElseThrow(Requests::unknownState);
  }

  private Invitation invitation(String id, JsonNode stored) {
    Request request = catalogue.request(stored.get("policy"));
    String state = Json.text(stored, "state");
    WireFormat format = WireFormat.of(request);
    ObjectNode dcql = Json.object();
    format.describe(
        request,
        base.get() + "/asked/" + state,
        dcql.putArray("credentials").addObject().put("id", QUERY).put("format", format.name()));
    ObjectNode metadata = Json.object();
    metadata.putObject("vp_formats_supported").set(format.name(), format.algorithms());

    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("client_id", clientId());
    fields.put("response_type", "vp_token");
    fields.put("response_mode", "direct_post");
    fields.put("response_uri", responseUri());
    fields.put("nonce", Json.text(stored, "nonce"));
    fields.put("state", state);
    fields.put("dcql_query", dcql.toString());
    fields.put("client_metadata", metadata.toString());
    return new Invitation(
        id,
        "openid4vp://?" + Forms.encode(fields),
        base.get() + "/requests/" + id,
        Optional.empty(),
        results.get(id, ResultBook.endOf(stored)));
  }

  private String responseUri() {
    return base.get() + "/response";
  }

  private String clientId() {
    return "redirect_uri:" + responseUri();
  }

  private Optional<JsonNode> stored(String id) {
    return store.get(Codes.key("request", id)).map(Json::parse);
  }

  private static ProtocolError unknownState() {
    return new ProtocolError(
        "invalid_request", "The request was already answered, or has expired. Ask for a new one");
  }
}
