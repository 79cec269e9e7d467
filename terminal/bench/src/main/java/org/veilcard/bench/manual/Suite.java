package org.veilcard.bench.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.veilcard.bench.timing.FeaturePlan;
import org.veilcard.bench.timing.Model;
import org.veilcard.bench.timing.Plan;
import org.veilcard.bench.timing.Results;
import org.veilcard.bench.timing.Step;
import org.veilcard.bench.timing.TimedRow;
import org.veilcard.bench.timing.Workload;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.SimulatedCard;

/** The runs behind the documented figures: every scheme on both chips, at the usual size. */
final class Suite {
  static final Model J3R180 = Model.of("j3r180");
  static final Model SLE78 = Model.of("sle78");
  static final Model UNPROTECTED = SLE78.with(SLE78.spec().withUnprotected(true));

  /** The schemes whose richer proofs are documented. */
  static final List<Scheme> RICH_SCHEMES = List.of(Scheme.IDEMIX_2048, Scheme.UPROVE_P256);

  /** The run of the features has no list of showings. */
  private record Key(Model model, Scheme scheme, List<Step> showings) {}

  private static final Map<Key, Results> DONE = new HashMap<>();

  private Suite() {}

  /** The schemes that are fit for a gate, of those that a model's build has. */
  static List<Scheme> gateSchemes(Model model) {
    List<Scheme> built = model.spec().profile().schemes(model.spec().platform());
    return Stream.of(Scheme.IDEMIX_2048, Scheme.BBS, Scheme.UPROVE_P256)
        .filter(built::contains)
        .toList();
  }

  /** Issuing, showing, preparing and showing what was prepared. */
  static Results of(Model model, Scheme scheme) {
    return run(model, scheme, Workload.showingsOf(scheme).toArray(Step[]::new));
  }

  static Results features(Model model, Scheme scheme) {
    return once(new Key(model, scheme, List.of()), () -> new FeaturePlan(scheme));
  }

  static TimedRow row(Model model, Scheme scheme, Step step) {
    Results results = step == Step.TAP ? run(model, scheme, step) : of(model, scheme);
    return results.headlines().stream()
        .filter(row -> row.key().step() == step)
        .findFirst()
        .orElseThrow();
  }

  /** Whether a model's count of executed code holds on this machine: C blocks need gcc 12. */
  static boolean countsCodeAsRecorded(Model model) throws IOException {
    try (SimulatedCard card = SimulatedCard.blank(model.spec())) {
      return card.machine().countsCodeAsDocumented();
    }
  }

  static String name(Model model) {
    return model.chip().name() + (model.spec().unprotected() ? " unprotected" : "");
  }

  private static Results run(Model model, Scheme scheme, Step... showings) {
    return once(
        new Key(model, scheme, List.of(showings)),
        () -> Workload.of(scheme, 5, List.of(Workload.USUAL_DISCLOSED), List.of(showings)));
  }

  private static synchronized Results once(Key key, Supplier<Plan> plan) {
    return DONE.computeIfAbsent(
        key,
        absent -> {
          try {
            return key.model().run(plan.get());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
