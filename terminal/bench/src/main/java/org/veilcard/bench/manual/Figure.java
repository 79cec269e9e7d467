package org.veilcard.bench.manual;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.veilcard.bench.timing.Feature;
import org.veilcard.bench.timing.Model;
import org.veilcard.bench.timing.Step;
import org.veilcard.bench.timing.TimedRow;
import org.veilcard.credentials.Scheme;

/** One documented time: a step of a scheme on a card, perhaps with a feature. */
record Figure(Model model, Scheme scheme, Step step, Optional<Feature> feature) {
  /** The most milliseconds that the project allows itself. */
  static final Map<Figure, Integer> TARGETS =
      Map.of(
          new Figure(Suite.UNPROTECTED, Scheme.IDEMIX_1024, Step.ISSUE), 2_600,
          new Figure(Suite.UNPROTECTED, Scheme.IDEMIX_1024, Step.SHOW), 1_400,
          new Figure(Suite.SLE78, Scheme.IDEMIX_1024, Step.SHOW_PREPARED), 220,
          new Figure(Suite.SLE78, Scheme.IDEMIX_2048, Step.SHOW), 13_000,
          new Figure(Suite.SLE78, Scheme.IDEMIX_2048, Step.SHOW_PREPARED), 300,
          new Figure(Suite.SLE78, Scheme.UPROVE_P256, Step.SHOW), 760,
          new Figure(Suite.J3R180, Scheme.IDEMIX_2048, Step.SHOW), 4_000,
          new Figure(Suite.J3R180, Scheme.IDEMIX_2048, Step.SHOW_PREPARED), 270,
          new Figure(Suite.J3R180, Scheme.UPROVE_P256, Step.SHOW), 400,
          new Figure(Suite.J3R180, Scheme.UPROVE_P256, Step.SHOW_PREPARED), 130);

  Figure(Model model, Scheme scheme, Step step) {
    this(model, scheme, step, Optional.empty());
  }

  /** The plain figures, and then each feature that a card has. */
  static List<Figure> all() {
    List<Figure> all = new ArrayList<>(plain());
    for (Model model : List.of(Suite.J3R180, Suite.SLE78)) {
      for (Scheme scheme : Suite.GATE_SCHEMES) {
        Suite.features(model, scheme).rows().stream()
            .filter(row -> row.supported() && row.key().feature().isPresent())
            .forEach(
                row -> all.add(new Figure(model, scheme, row.key().step(), row.key().feature())));
      }
    }
    return all;
  }

  /** In the order of the tables. */
  static List<Figure> plain() {
    List<Figure> all = new ArrayList<>();
    for (Model model : List.of(Suite.J3R180, Suite.SLE78)) {
      for (Step step : EnumSet.range(Step.ISSUE, Step.TAP)) {
        if (model.equals(Suite.SLE78) && (step == Step.ISSUE || step == Step.SHOW)) {
          all.add(new Figure(Suite.UNPROTECTED, Scheme.IDEMIX_1024, step));
        }
        for (Scheme scheme :
            step == Step.TAP
                ? Suite.GATE_SCHEMES
                : model.spec().profile().schemes(model.spec().platform())) {
          all.add(new Figure(model, scheme, step));
        }
      }
    }
    return all;
  }

  TimedRow row() {
    if (feature.isEmpty()) {
      return Suite.row(model, scheme, step);
    }
    return Suite.features(model, scheme).rows().stream()
        .filter(row -> row.key().feature().equals(feature))
        .findFirst()
        .orElseThrow();
  }

  Optional<Integer> targetMs() {
    return Optional.ofNullable(TARGETS.get(this));
  }

  @Override
  public String toString() {
    return Suite.name(model)
        + " "
        + scheme
        + " "
        + feature.map(Feature::id).orElse(step.toString());
  }
}
