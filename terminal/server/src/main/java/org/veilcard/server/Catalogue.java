package org.veilcard.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.PublicInspector;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Request;

/**
 * What a server issues and whom it believes, each by its name. Fill it before the server starts.
 */
public final class Catalogue {
  private final Map<String, Issuer> issuers = new LinkedHashMap<>();
  private final Map<String, PublicIssuer> trusted = new LinkedHashMap<>();
  private final Map<String, PublicInspector> inspectors = new LinkedHashMap<>();

  /** Starts empty. */
  public Catalogue() {}

  /** Issues and verifies this type, under the type's name. */
  public Catalogue issue(Issuer issuer) {
    trust(issuer.publicHalf());
    issuers.put(issuer.type().name(), issuer);
    return this;
  }

  /** Verifies this type, under the type's name. */
  public Catalogue trust(PublicIssuer issuer) {
    if (trusted.putIfAbsent(issuer.type().name(), issuer) != null) {
      throw new BadInputException(
          "Two issuers have the name '" + issuer.type().name() + "'. A server needs each once");
    }
    return this;
  }

  /** Lets requests have an attribute encrypted to this inspector. */
  public Catalogue inspector(String name, PublicInspector inspector) {
    inspectors.put(name, inspector);
    return this;
  }

  /** Returns the issuers that have their private keys. */
  public Collection<Issuer> issuers() {
    return List.copyOf(issuers.values());
  }

  /** Returns every type that can be verified. */
  public Collection<PublicIssuer> trusted() {
    return List.copyOf(trusted.values());
  }

  /** Returns the type with a name, or throws {@link BadInputException}. */
  public PublicIssuer trusted(String name) {
    return find("credential", trusted, name);
  }

  Issuer issuer(String name) {
    return find("credential to issue", issuers, name);
  }

  /** Reads a policy, whose {@code format} may be left out. */
  Request request(JsonNode policy) {
    ObjectNode versioned =
        Json.object().put("format", 1).setAll((ObjectNode) Json.requireObject(policy));
    return Request.ofPolicy(versioned, this::trusted, name -> find("inspector", inspectors, name));
  }

  private static <T> T find(String what, Map<String, T> known, String name) {
    T found = known.get(name);
    if (found == null) {
      throw new BadInputException(
          "This server has no %s named %s. It has: %s"
              .formatted(
                  what,
                  Choices.quote(name),
                  known.isEmpty() ? "none" : String.join(", ", known.keySet())));
    }
    return found;
  }
}
