package org.veilcard.mechanisms;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.veilcard.credentials.RefusedException;
import org.veilcard.mechanisms.catalog.Mechanisms;

/** One mechanism's three roles, and a credential. */
final class IssuedSample {
  final Mechanism mechanism;
  final MechanismKeys keys;
  final ClaimsIssuer issuer;
  final ClaimsHolder holder;
  final ClaimsVerifier verifier;
  final byte[] credential;

  private final Map<String, String> claims;
  private IssuedSample stranger;

  IssuedSample(String name, Map<String, String> claims) {
    this.claims = claims;
    Mechanism named = Mechanisms.named(name);
    mechanism = named.withPublishedPrimes().orElse(named);
    keys = mechanism.generateKeys(claims.size());
    issuer = mechanism.issuer(keys);
    holder = mechanism.holder(keys.publicKey());
    verifier = mechanism.verifier(keys.publicKey());
    credential = holder.obtainFrom(issuer, claims);
  }

  /** The same claims under other keys. */
  IssuedSample stranger() {
    if (stranger == null) {
      stranger = new IssuedSample(mechanism.name(), claims);
    }
    return stranger;
  }

  byte[] present(ClaimQuery query) {
    return holder.present(credential, query);
  }

  void refuses(byte[] presentation, ClaimQuery query) {
    assertThatThrownBy(() -> verifier.verify(presentation, query))
        .isInstanceOf(RefusedException.class);
  }

  /** Has our holder present a bad credential, so that all but the signature is right. */
  void refusesFrom(byte[] badCredential, ClaimQuery query) {
    refuses(holder.present(badCredential, query), query);
  }

  @Override
  public String toString() {
    return mechanism.name();
  }
}
