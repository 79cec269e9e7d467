package org.veilcard.cli.bench;

import java.io.IOException;
import org.veilcard.credentials.Scheme;

/** Times a scheme's plain showing and issuance, and each feature that builds on them. */
record FeaturePlan(Scheme scheme) implements Plan {
  @Override
  public void perform(Probe probe, Run.Operator operator, Results results) throws IOException {
    new FeatureRun(probe, operator, scheme, results).perform();
  }

  @Override
  public int credentials() {
    return scheme.usesTokens() ? 2 : 3;
  }
}
