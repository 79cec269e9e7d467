package org.veilcard.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.function.Supplier;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Json;
import org.veilcard.server.format.Forms;
import org.veilcard.server.format.WireFormat;

/**
 * An issuer and a verifier for wallets elsewhere, without the HTTP. Thread-safe. Instances with the
 * same catalogue, store and address stand in for each other at any step.
 */
public final class CredentialService {
  private final Catalogue catalogue;
  private final Supplier<String> base;
  private final Offers offers;
  private final Deliveries deliveries;
  private final Requests requests;

  /**
   * Serves a catalogue.
   *
   * @param base gives the address by which wallets reach the endpoints, such as {@code
   *     https://id.example}
   */
  public CredentialService(Catalogue catalogue, ServerStore store, Supplier<String> base) {
    this.catalogue = catalogue;
    this.base = base;
    offers = new Offers(catalogue, store, base);
    deliveries = new Deliveries(catalogue, store, base);
    requests = new Requests(catalogue, store, base);
  }

  public Catalogue catalogue() {
    return catalogue;
  }

  public Offers offers() {
    return offers;
  }

  public Deliveries deliveries() {
    return deliveries;
  }

  public Requests requests() {
    return requests;
  }

  /** Returns {@code /.well-known/openid-credential-issuer}. */
  public JsonNode issuerMetadata() {
    String url = base.get();
    ObjectNode json =
        Json.object()
            .put("credential_issuer", url)
            .put("credential_endpoint", url + "/credential")
            .put("nonce_endpoint", url + "/nonce")
            .put("notification_endpoint", url + "/notification")
            .put("veilcard_dialogue_endpoint", url + "/dialogue");
    json.putObject("batch_credential_issuance").put("batch_size", Deliveries.BATCH_SIZE);
    ObjectNode configurations = json.putObject("credential_configurations_supported");
    for (Issuer issuer : catalogue.issuers()) {
      String name = issuer.type().name();
      WireFormat format = WireFormat.of(issuer.request());
      ObjectNode configuration =
          configurations
              .putObject(name)
              .put("format", format.name())
              .put("veilcard_issuer_uri", url + "/issuer?" + Forms.encode(Map.of("name", name)));
      configuration
          .putObject("credential_metadata")
          .putArray("display")
          .addObject()
          .put("name", name);
      format
          .batchIssuance()
          .ifPresent(batches -> batches.describe(issuer.publicHalf(), configuration));
    }
    return json;
  }

  /** Returns {@code /.well-known/oauth-authorization-server}. */
  public JsonNode authorizationMetadata() {
    ObjectNode json =
        Json.object()
            .put("issuer", base.get())
            .put("token_endpoint", base.get() + "/token")
            .put("pre-authorized_grant_anonymous_access_supported", true);
    json.putArray("grant_types_supported").add(Deliveries.GRANT);
    return json;
  }

  /** Returns {@code /.well-known/jwt-vc-issuer}, with the keys that other verifiers need. */
  public JsonNode keyMetadata() {
    ObjectNode json = Json.object().put("issuer", base.get());
    ArrayNode keys = json.putObject("jwks").putArray("keys");
    catalogue.issuers().stream()
        .flatMap(
            issuer ->
                WireFormat.of(issuer.request())
                    .batchIssuance()
                    .map(format -> format.verificationKey(issuer.publicHalf()))
                    .stream())
        .distinct()
        .forEach(keys::add);
    return json;
  }
}
