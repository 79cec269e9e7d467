package org.veilcard.bench.timing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.Scheme;

/** The runs of one operation at one size. Its times are those of the median run. */
public final class TimedRow {
  /** What tells rows apart. Issuing discloses nothing. */
  public record Key(
      Scheme scheme,
      Step step,
      int attributes,
      int disclosed,
      Optional<Feature> feature,
      boolean pass) {
    Key(Scheme scheme, Step step, int attributes, int disclosed) {
      this(scheme, step, attributes, disclosed, Optional.empty(), false);
    }

    /** The operation that this one's feature is added to. */
    public Key plain() {
      return step == Step.UPDATE
          ? new Key(scheme, Step.SHOW, attributes, Workload.USUAL_DISCLOSED)
          : new Key(scheme, step, attributes, disclosed);
    }
  }

  private final Key key;
  private final List<Sample> samples = new ArrayList<>();
  private final List<Sample> furtherTokens = new ArrayList<>();
  private @Nullable PoolUse storage;
  private int failures;
  private boolean supported = true;

  TimedRow(Key key) {
    this.key = key;
  }

  void add(Sample sample) {
    samples.add(sample);
  }

  void addFurtherToken(Sample sample) {
    furtherTokens.add(sample);
  }

  void addFailure() {
    failures++;
  }

  void setStorage(PoolUse storage) {
    this.storage = storage;
  }

  void setUnsupported() {
    supported = false;
  }

  /** False if the card lacks the feature, and so the row has no runs. */
  public boolean supported() {
    return supported;
  }

  public Key key() {
    return key;
  }

  /** The runs that succeeded, in their order. Times are only to be had if there is one. */
  public List<Sample> samples() {
    return Collections.unmodifiableList(samples);
  }

  public boolean timed() {
    return !samples.isEmpty();
  }

  public int failures() {
    return failures;
  }

  public Optional<PoolUse> storage() {
    return Optional.ofNullable(storage);
  }

  public double totalMs() {
    return median(samples, Sample::totalMs);
  }

  public double computationMs() {
    return median(samples, Sample::computationMs);
  }

  public double transferMs() {
    return median(samples, Sample::transferMs);
  }

  public double selectMs() {
    return median(samples, Sample::selectMs);
  }

  /** The time of each token of a batch after the first. */
  public Optional<Double> furtherTokenMs() {
    return furtherTokens.isEmpty()
        ? Optional.empty()
        : Optional.of(median(furtherTokens, Sample::totalMs));
  }

  public DoubleSummaryStatistics spread() {
    return samples.stream().mapToDouble(Sample::totalMs).summaryStatistics();
  }

  /** The run whose APDUs and counts stand for the row. */
  public Sample typical() {
    return byTotal(samples).get(samples.size() / 2);
  }

  /** Ranking by the total, whatever the part, makes the parts add up to the median total. */
  private static double median(List<Sample> samples, ToDoubleFunction<Sample> part) {
    List<Sample> ranked = byTotal(samples);
    Sample lower = ranked.get((ranked.size() - 1) / 2);
    Sample upper = ranked.get(ranked.size() / 2);
    return (part.applyAsDouble(lower) + part.applyAsDouble(upper)) / 2;
  }

  private static List<Sample> byTotal(List<Sample> samples) {
    return samples.stream().sorted(Comparator.comparingDouble(Sample::totalMs)).toList();
  }
}
