package org.veilcard.mechanisms;

import java.util.Map;
import java.util.Optional;
import org.veilcard.credentials.Scheme;

/**
 * One way to sign named claims so that their holder can show some and keep the rest. Keys,
 * credentials, presentations and issuance messages are bytes, so the three roles can run apart.
 *
 * <p>Loading a key can cost more than using it. Keep the issuer, holder or verifier that a method
 * here returns: each may be shared between threads. A key that cannot be read gives a {@link
 * BadInputException}.
 */
public interface Mechanism {
  /** The most claims in one credential. */
  int MOST_CLAIMS = 100;

  String name();

  /** How far the mechanism has each property. */
  Map<PrivacyProperty, PrivacyProperty.Degree> properties();

  /** The scheme under which a card proves this mechanism, if there is one. */
  default Optional<Scheme> cardScheme() {
    return Optional.empty();
  }

  /**
   * Generates an issuer's keys for credentials of exactly this many claims. The hash-based keys do
   * not depend on the number, and sign any.
   */
  MechanismKeys generateKeys(int claims);

  /**
   * Returns this mechanism with key generation that skips the search for safe primes, or nothing if
   * it needs none. The primes are then published ones, so <b>anybody can forge</b> under the keys.
   */
  default Optional<Mechanism> withPublishedPrimes() {
    return Optional.empty();
  }

  ClaimsIssuer issuer(MechanismKeys keys);

  ClaimsHolder holder(byte[] publicKey);

  ClaimsVerifier verifier(byte[] publicKey);
}
