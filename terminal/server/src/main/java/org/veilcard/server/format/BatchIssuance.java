package org.veilcard.server.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.veilcard.card.Card;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Scheme;

/**
 * Issuance in one request to OpenID4VCI's credential endpoint, with a key proof for each
 * credential.
 */
public interface BatchIssuance {
  /** Returns the scheme that a card needs for such credentials. */
  Scheme scheme();

  /** Adds the format's members to an entry of {@code credential_configurations_supported}. */
  void describe(PublicIssuer issuer, ObjectNode configuration);

  /** Returns the JSON Web Key that verifies an issuer's credentials. */
  JsonNode verificationKey(PublicIssuer issuer);

  /**
   * Checks key proofs, and returns their nonces, with the way to sign for their keys.
   *
   * @throws RefusedException if one is not valid
   */
  Proven check(List<String> proofs, String issuerId);

  /**
   * Has the card make keys, gets their credentials and stores them.
   *
   * @param stored to be called each time that the card has stored one
   */
  void receive(Card card, Source source, int count, Runnable stored) throws IOException;

  /** Tells whether {@link #receive} can check signatures with these JSON Web Keys. */
  boolean canCheckWith(List<JsonNode> published);

  /** Keys whose holder has proved to have them. */
  interface Proven {
    Set<String> nonces();

    /** Signs a credential for each key, as far as the terms allow. */
    List<String> sign(Issuer issuer, IssuanceTerms terms);
  }

  /** The issuer, as a wallet meets it. */
  interface Source {
    String issuerId();

    /** Returns the issuer's own description of the type, if it is a Veilcard server. */
    Optional<PublicIssuer> knownType();

    /** Returns the JSON Web Keys that the issuer publishes. */
    List<JsonNode> keys();

    /** Returns the nonce for key proofs, which is empty if the issuer wants none. */
    String nonce() throws IOException;

    /** Exchanges key proofs for credentials. */
    List<String> credentials(List<String> proofs) throws IOException;
  }
}
