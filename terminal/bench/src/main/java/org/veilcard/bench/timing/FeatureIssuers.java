package org.veilcard.bench.timing;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Scheme;

/** The credentials on which features are timed: four long texts and a date, under demo keys. */
record FeatureIssuers(Scheme scheme) {
  static final int ATTRIBUTES = 5;

  private static final String KINDS = "a1:text,a2:text,a3:text,a4:text,born:date";
  private static final CredentialType FIRST = CredentialType.parse(Workload.TYPE_NAME, KINDS);
  private static final CredentialType SECOND =
      CredentialType.parse(Workload.TYPE_NAME + " 2", KINDS);

  /** The third and fourth text are equal, so that an equality can be proved. */
  static Map<String, String> values() {
    Map<String, String> values = new HashMap<>(Map.of("born", "1990-01-31"));
    for (int i = 1; i < ATTRIBUTES; i++) {
      values.put("a" + i, Workload.text(Math.min(i, 3)));
    }
    return values;
  }

  Issuer first() {
    return Issuer.demo(scheme, FIRST);
  }

  Issuer second() {
    return Issuer.demo(scheme, SECOND);
  }

  /** The first, made revocable in Idemix and Device-protected in U-Prove. */
  Issuer variant() {
    return Issuer.demo(
        scheme, scheme.has(Capability.TOKENS) ? FIRST.deviceProtected() : FIRST.revocable());
  }

  boolean includes(String typeId) {
    return Stream.of(first(), second(), variant())
        .anyMatch(issuer -> issuer.publicHalf().typeId().equals(typeId));
  }
}
