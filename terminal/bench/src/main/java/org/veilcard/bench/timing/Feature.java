package org.veilcard.bench.timing;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.CardInfo.ProofKind;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Scheme;

/** What a benchmark adds to a plain showing or issuance. */
public enum Feature {
  PSEUDONYM("pseudonym", Step.SHOW, ProofKind.PSEUDONYMS),
  SECOND_CREDENTIAL("second credential", Step.SHOW, ProofKind.COMPOUND),
  EQUALITY("equality", Step.SHOW, ProofKind.COMPOUND),
  INEQUALITY("inequality", Step.SHOW, ProofKind.INEQUALITIES, 1.65),
  INSPECTION("inspectable attribute", Step.SHOW, ProofKind.INSPECTION, 2.10),
  REVOCATION("revocation check", Step.SHOW, ProofKind.REVOCATION, 1.30),
  WITNESS_UPDATE("witness update", Step.UPDATE, ProofKind.REVOCATION),
  ISSUE_AFTER_PSEUDONYM("issuance on a pseudonym", Step.ISSUE, ProofKind.PSEUDONYMS),
  ISSUE_AFTER_SHOWING("issuance on a showing", Step.ISSUE, ProofKind.COMPOUND),
  CARRY_OVER("issuance with a carry-over", Step.ISSUE, ProofKind.COMPOUND),
  DEVICE_PSEUDONYM("Device pseudonym", Step.SHOW, ProofKind.DEVICE),
  COMMITMENT("commitment", Step.SHOW, ProofKind.DEVICE);

  private final String label;
  private final Step step;
  private final ProofKind needs;
  private final @Nullable Double published;

  Feature(String label, Step step, ProofKind needs) {
    this(label, step, needs, null);
  }

  Feature(String label, Step step, ProofKind needs, @Nullable Double published) {
    this.label = label;
    this.step = step;
    this.needs = needs;
    this.published = published;
  }

  static List<Feature> of(Scheme scheme) {
    return Arrays.stream(values())
        .filter(
            feature ->
                scheme.has(
                    feature.needs == ProofKind.DEVICE
                        ? Capability.DEVICE_KEY
                        : Capability.SEVERAL_CREDENTIALS))
        .toList();
  }

  /** The name in JSON and CSV. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  Step step() {
    return step;
  }

  ProofKind needs() {
    return needs;
  }

  /** The added time as a share of the plain one, as Veseli and Serna (2016) found on a laptop. */
  public Optional<Double> publishedRatio() {
    return Optional.ofNullable(published);
  }

  @Override
  public String toString() {
    return label;
  }
}
