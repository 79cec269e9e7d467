package org.veilcard.server.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Optional;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Verifier;

/**
 * One way for a credential to travel in OpenID4VC. Formats are registered as services of this
 * interface, and the first one that carries a request is used for it.
 */
public interface WireFormat {
  /** The member of a DCQL query's {@code meta} that says where Veilcard's whole request is. */
  String REQUEST_URI = "request_uri";

  /** Returns the format in which a request is answered. */
  static WireFormat of(Request request) {
    return WireFormats.ALL.stream()
        .filter(format -> format.carries(request))
        .findFirst()
        .orElseThrow();
  }

  /** Returns the format with an identifier, if there is one. */
  static Optional<WireFormat> named(String name) {
    return WireFormats.ALL.stream().filter(format -> format.name().equals(name)).findFirst();
  }

  /** Returns the format's identifier. */
  String name();

  /** Tells whether presentations for this request can travel so. */
  boolean carries(Request request);

  /** Returns the format's entry in a verifier's {@code vp_formats_supported}. */
  default JsonNode algorithms() {
    return Json.object();
  }

  /** Adds {@code meta}, and perhaps {@code claims}, to a DCQL credential query. */
  default void describe(Request request, String requestUri, ObjectNode query) {
    query.putObject("meta").put(REQUEST_URI, requestUri);
  }

  /**
   * Returns what a presentation shows.
   *
   * @throws RefusedException if it is not valid for this request and binding
   */
  Disclosure verify(Request request, JsonNode presentation, Binding binding, Verifier verifier);

  /** Returns what the card could answer to a DCQL credential query, if anything. */
  Optional<Candidate> match(JsonNode query, Holdings wallet) throws IOException;

  /** Returns the format's use of the credential endpoint. Without one, issuance is a dialogue. */
  default Optional<BatchIssuance> batchIssuance() {
    return Optional.empty();
  }
}
