package org.veilcard.bench.timing;

import java.io.IOException;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Scheme;

/** Times a scheme's plain showing and issuance, and each feature that builds on them. */
public record FeaturePlan(Scheme scheme) implements Plan {
  /** How many attributes the credentials have. */
  public static final int ATTRIBUTES = FeatureIssuers.ATTRIBUTES;

  /** Refuses a scheme that has no richer proofs. */
  public FeaturePlan {
    if (!suits(scheme)) {
      throw new IllegalArgumentException(
          scheme + " has no richer proofs to time. Choose another scheme.");
    }
  }

  /** Whether a scheme has any feature to time. */
  public static boolean suits(Scheme scheme) {
    return !Feature.of(scheme).isEmpty();
  }

  @Override
  public void perform(Probe probe, Attendant attendant, Results results) throws IOException {
    new FeatureRun(probe, attendant, scheme, results).perform();
  }

  @Override
  public int credentials() {
    return scheme.has(Capability.TOKENS) ? 2 : 3;
  }
}
