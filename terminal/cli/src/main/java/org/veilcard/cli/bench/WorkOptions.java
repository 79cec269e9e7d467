package org.veilcard.cli.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilcard.bench.timing.FeaturePlan;
import org.veilcard.bench.timing.Plan;
import org.veilcard.bench.timing.Step;
import org.veilcard.bench.timing.Workload;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.SchemeNames;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Scheme;
import picocli.CommandLine.Option;

/** The options that say which operations a benchmark times. */
final class WorkOptions {
  private static final String ALL = "all";

  private static final List<Integer> USUAL_SIZES = List.of(1, 2, 3, 4, 5);

  @Option(
      names = "--scheme",
      split = ",",
      paramLabel = "SCHEME",
      completionCandidates = SchemeNames.class,
      description =
          "Any of ${COMPLETION-CANDIDATES}; or all that the card has. Default: idemix-2048,"
              + " or else the card's first.")
  private List<String> schemeNames = List.of();

  @Option(
      names = "--features",
      description =
          "Time what pseudonyms, inequalities and the other richer proofs add. Without --scheme,"
              + " those of idemix-2048 and uprove-p256.")
  private boolean features;

  @Option(
      names = "--attributes",
      split = ",",
      paramLabel = "N",
      description =
          "Numbers of attributes, up to the most that the scheme has. Default: 1,2,3,4,5.")
  private List<Integer> attributes = USUAL_SIZES;

  @Option(
      names = "--disclosed",
      split = ",",
      paramLabel = "N",
      description = "Numbers of attributes to disclose. Default: from none to all.")
  private List<Integer> disclosed = List.of();

  @Option(names = "--prepared", description = "Prepare each showing first, and time both steps.")
  private boolean prepared;

  @Option(
      names = "--tap",
      description = "As --prepared, but time a gate's whole tap: channel, entry, acknowledgement.")
  private boolean tap;

  @Option(
      names = "--refill",
      description =
          "With --tap: also time a tap with nothing prepared, and preparing the next at the gate.")
  private boolean refill;

  @Option(
      names = "--pass",
      description =
          "With --tap: issue passes, as the pilot does, in a scheme that has them. They disclose all.")
  private boolean pass;

  boolean features() {
    return features;
  }

  /** Refuses options that no card could follow, before one is reached. */
  void check() {
    if ((refill || pass) && !tap) {
      throw Failure.usage("--refill and --pass are about taps. Add --tap.");
    }
    if (attributes.isEmpty()) {
      throw Failure.usage("--attributes needs a number, such as 5.");
    }
    named().forEach(this::requireRoom);
    requireRoom(
        Collections.max(List.of(Scheme.values()), Comparator.comparing(Scheme::mostAttributes)));
    disclosed.forEach(
        count -> BenchOptions.requireRange("--disclosed", count, 0, Collections.max(attributes)));
    boolean usualSize =
        attributes.equals(USUAL_SIZES) || attributes.equals(List.of(FeaturePlan.ATTRIBUTES));
    boolean usualDisclosure =
        disclosed.isEmpty() || disclosed.equals(List.of(Workload.USUAL_DISCLOSED));
    if (features && (!usualSize || !usualDisclosure || prepared || tap)) {
      throw Failure.usage(
          "--features times unprepared showings of 2 of 5 attributes."
              + " Leave out --attributes, --disclosed, --prepared and --tap.");
    }
  }

  /** The work for a card that has these schemes. */
  List<Plan> plans(Set<Scheme> onCard) {
    List<Plan> plans = new ArrayList<>();
    for (Scheme scheme : schemes(onCard)) {
      requireRoom(scheme);
      plans.addAll(features ? List.of(new FeaturePlan(scheme)) : workloads(scheme));
    }
    return plans;
  }

  /** For a report's comparison: each scheme at the largest size that was asked for. */
  List<Workload> comparison(Set<Scheme> onCard) {
    int count = Collections.max(attributes);
    List<Integer> shown = List.of(Math.min(count, Workload.USUAL_DISCLOSED));
    return onCard.stream()
        .sorted()
        .filter(scheme -> count <= scheme.mostAttributes())
        .map(scheme -> Workload.of(scheme, count, shown, Workload.showingsOf(scheme)))
        .toList();
  }

  private List<Scheme> schemes(Set<Scheme> onCard) {
    Stream<Scheme> fit =
        onCard.stream()
            .sorted()
            .filter(scheme -> !features || FeaturePlan.suits(scheme))
            .filter(scheme -> !(prepared || tap) || scheme.has(Capability.PREPARATION));
    if (schemeNames.stream().anyMatch(WorkOptions::isAll)) {
      return atLeastOne(fit.toList());
    }
    if (!schemeNames.isEmpty()) {
      return named();
    }
    if (features) {
      return atLeastOne(
          fit.filter(List.of(Scheme.IDEMIX_2048, Scheme.UPROVE_P256)::contains).toList());
    }
    List<Scheme> usable = atLeastOne(fit.toList());
    return List.of(usable.contains(Scheme.IDEMIX_2048) ? Scheme.IDEMIX_2048 : usable.get(0));
  }

  private void requireRoom(Scheme scheme) {
    attributes.forEach(
        count -> BenchOptions.requireRange("--attributes", count, 1, scheme.mostAttributes()));
  }

  private static List<Scheme> atLeastOne(List<Scheme> schemes) {
    if (schemes.isEmpty()) {
      throw Failure.refused(
          "The card has no scheme to time. See what 'veilcard card check' says of it.");
    }
    return schemes;
  }

  private List<Scheme> named() {
    return schemeNames.stream().filter(name -> !isAll(name)).map(Scheme::parse).distinct().toList();
  }

  private static boolean isAll(String name) {
    return name.strip().equalsIgnoreCase(ALL);
  }

  private List<Step> steps() {
    if (tap) {
      return refill ? List.of(Step.TAP, Step.TAP_UNPREPARED) : List.of(Step.TAP);
    }
    return List.of(prepared ? Step.SHOW_PREPARED : Step.SHOW);
  }

  private List<Workload> workloads(Scheme scheme) {
    List<Workload> workloads = new ArrayList<>();
    for (int count : attributes.stream().distinct().sorted().toList()) {
      List<Integer> shown =
          IntStream.rangeClosed(0, count)
              .boxed()
              .filter(each -> disclosed.isEmpty() || disclosed.contains(each))
              .toList();
      Workload workload = Workload.of(scheme, count, shown, steps());
      workloads.add(pass ? workload.asPass() : workload);
    }
    return workloads;
  }
}
