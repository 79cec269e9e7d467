package org.veilcard.bench.manual;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.veilcard.bench.render.Grid;
import org.veilcard.bench.timing.Feature;
import org.veilcard.bench.timing.Model;
import org.veilcard.bench.timing.Step;
import org.veilcard.bench.timing.TimedRow;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.meter.Meter;

/** One documented time: a step of a scheme on a card, perhaps with a feature. */
record Figure(Model model, Scheme scheme, Step step, Optional<Feature> feature) {
  /** The most milliseconds that the project allows itself. */
  static final Map<Figure, Integer> TARGETS =
      Map.ofEntries(
          Map.entry(new Figure(Suite.UNPROTECTED, Scheme.IDEMIX_1024, Step.ISSUE), 2_600),
          Map.entry(new Figure(Suite.UNPROTECTED, Scheme.IDEMIX_1024, Step.SHOW), 1_400),
          Map.entry(new Figure(Suite.SLE78, Scheme.IDEMIX_1024, Step.SHOW_PREPARED), 220),
          Map.entry(new Figure(Suite.SLE78, Scheme.IDEMIX_2048, Step.SHOW), 13_000),
          Map.entry(new Figure(Suite.SLE78, Scheme.IDEMIX_2048, Step.SHOW_PREPARED), 300),
          Map.entry(new Figure(Suite.SLE78, Scheme.UPROVE_P256, Step.SHOW), 760),
          Map.entry(new Figure(Suite.J3R180, Scheme.IDEMIX_2048, Step.SHOW), 4_000),
          Map.entry(new Figure(Suite.J3R180, Scheme.IDEMIX_2048, Step.SHOW_PREPARED), 270),
          Map.entry(new Figure(Suite.J3R180, Scheme.UPROVE_P256, Step.SHOW), 400),
          Map.entry(new Figure(Suite.J3R180, Scheme.UPROVE_P256, Step.SHOW_PREPARED), 130),
          Map.entry(new Figure(Suite.J3R180, Scheme.BBS, Step.ISSUE), 2_500),
          Map.entry(new Figure(Suite.J3R180, Scheme.BBS, Step.SHOW), 900),
          Map.entry(new Figure(Suite.J3R180, Scheme.BBS, Step.SHOW_PREPARED), 190),
          Map.entry(new Figure(Suite.J3R180, Scheme.SD_JWT, Step.SHOW), 250));

  Figure(Model model, Scheme scheme, Step step) {
    this(model, scheme, step, Optional.empty());
  }

  /** The plain figures, and then each feature that a card has. */
  static List<Figure> all() {
    List<Figure> all = new ArrayList<>(plain());
    for (Model model : List.of(Suite.J3R180, Suite.SLE78)) {
      for (Scheme scheme : Suite.RICH_SCHEMES) {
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
                ? Suite.gateSchemes(model)
                : model.spec().profile().schemes(model.spec().platform())) {
          if (step == Step.ISSUE || step == Step.SHOW || scheme.has(Capability.PREPARATION)) {
            all.add(new Figure(model, scheme, step));
          }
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

  /** The total at the slow end of the chip's range, if it has one. */
  Optional<Double> slowMs() {
    return model
        .chip()
        .slowEnd()
        .map(slow -> new Meter(slow, model.link()).repriceMs(row().typical().cost()));
  }

  /** Such as {@code 107 to 160}, or the total alone for a chip without a range. */
  String range() {
    return Grid.number(row().totalMs()) + slowMs().map(ms -> " to " + Grid.number(ms)).orElse("");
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
