package org.veilcard.cli.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilcard.bench.report.Export;
import org.veilcard.bench.report.FeatureReport;
import org.veilcard.bench.report.HtmlReport;
import org.veilcard.bench.report.Tables;
import org.veilcard.bench.timing.FeaturePlan;
import org.veilcard.bench.timing.LeftOnCardException;
import org.veilcard.bench.timing.Model;
import org.veilcard.bench.timing.Plan;
import org.veilcard.bench.timing.Results;
import org.veilcard.bench.timing.Step;
import org.veilcard.bench.timing.TimedRow;
import org.veilcard.bench.timing.Trial;
import org.veilcard.bench.timing.TrialRefusedException;
import org.veilcard.bench.timing.Workload;
import org.veilcard.card.CardRefusedException;
import org.veilcard.cli.common.CardOptions;
import org.veilcard.cli.common.EncodingOption;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Issuers;
import org.veilcard.cli.common.PoolOption;
import org.veilcard.cli.common.ProgressBar;
import org.veilcard.cli.common.SchemeNames;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.meter.Chip;
import org.veilcard.simulator.meter.ReaderLink;
import org.veilcard.simulator.meter.UnpricedException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Times issuing and showing: under the meter, or with a clock around a card in a reader. */
@Command(
    name = "bench",
    description = {
      "Time issuing and showing, split into computation and transfer.",
      "With --chip the times are modelled; with --reader they are measured."
    })
public final class BenchCommand extends Subcommand {
  private static final int MOST_ATTRIBUTES = 10;
  private static final List<Integer> USUAL_SIZES = List.of(1, 2, 3, 4, 5);
  private static final int USUAL_RUNS = 5;
  private static final int MOST_RUNS = 1000;

  @Option(
      names = "--chip",
      paramLabel = "CHIP",
      description = "Model sle78 (MULTOS), j3r180 (Java Card), or the chip of a CSV price list.")
  private @Nullable String chip;

  @Option(
      names = "--link",
      paramLabel = "LINK",
      description = "contact, 106, 424 or 848. Default: contact for MULTOS, 424 for Java Card.")
  private @Nullable String link;

  @Option(
      names = "--scheme",
      paramLabel = "SCHEME",
      completionCandidates = SchemeNames.class,
      description = "${COMPLETION-CANDIDATES}. Default: idemix-2048.")
  private @Nullable Scheme chosen;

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
      description = "Numbers of attributes, 1 to 10. Default: 1,2,3,4,5.")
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
      description = "As --prepared, but model a gate's whole tap: channel, entry, acknowledgement.")
  private boolean tap;

  @Option(
      names = "--unprotected",
      description = "Model MULTOS with secret exponents in the fast primitive, as in 2013.")
  private boolean unprotected;

  @Mixin private EncodingOption encoding;

  @Mixin private PoolOption pool;
  @Mixin private CardOptions card;

  @Option(names = "--runs", paramLabel = "N", description = "Runs in a reader. Default: 5.")
  private @Nullable Integer runs;

  @Option(names = "--yes", description = "Write to the card without asking.")
  private boolean yes;

  @Option(names = "--profile", description = "Also print where the time goes.")
  private boolean profile;

  @Option(names = "--html", paramLabel = "FILE", description = "Write a report with charts.")
  private @Nullable Path html;

  @Option(names = "--csv", paramLabel = "FILE", description = "Write the rows as CSV.")
  private @Nullable Path csv;

  @Option(names = "--raw", paramLabel = "FILE", description = "Write each APDU's time as CSV.")
  private @Nullable Path raw;

  @Override
  protected void run() throws IOException {
    List<? extends Plan> plans = features ? featurePlans() : workloads();
    Stream.of(html, csv, raw).filter(Objects::nonNull).forEach(BenchOptions::requireWritable);
    Issuers.warn(io(), scheme());
    if (card.given()) {
      onCard(plans);
    } else if (chip != null) {
      modelled(Model.of(Chip.load(chip, encoding.charset())), plans);
    } else {
      throw Failure.usage(
          "Say what to time: --chip sle78 or --chip j3r180 for a model, or --reader NAME.");
    }
  }

  private Scheme scheme() {
    return Objects.requireNonNullElse(chosen, Scheme.IDEMIX_2048);
  }

  private List<FeaturePlan> featurePlans() {
    boolean usualSize =
        attributes.equals(USUAL_SIZES) || attributes.equals(List.of(FeaturePlan.ATTRIBUTES));
    boolean usualDisclosure =
        disclosed.isEmpty() || disclosed.equals(List.of(Workload.USUAL_DISCLOSED));
    if (!usualSize || !usualDisclosure || prepared || tap) {
      throw Failure.usage(
          "--features times unprepared showings of 2 of 5 attributes."
              + " Leave out --attributes, --disclosed, --prepared and --tap.");
    }
    return (chosen == null ? List.of(Scheme.IDEMIX_2048, Scheme.UPROVE_P256) : List.of(chosen))
        .stream().map(FeaturePlan::new).toList();
  }

  private List<Workload> workloads() {
    if (attributes.isEmpty()) {
      throw Failure.usage("--attributes needs a number, such as 5.");
    }
    attributes.forEach(
        count -> BenchOptions.requireRange("--attributes", count, 1, MOST_ATTRIBUTES));
    disclosed.forEach(
        count -> BenchOptions.requireRange("--disclosed", count, 0, Collections.max(attributes)));
    Step step = prepared ? Step.SHOW_PREPARED : Step.SHOW;
    List<Workload> workloads = new ArrayList<>();
    for (int count : attributes.stream().distinct().sorted().toList()) {
      List<Integer> shown =
          IntStream.rangeClosed(0, count)
              .boxed()
              .filter(each -> disclosed.isEmpty() || disclosed.contains(each))
              .toList();
      workloads.add(Workload.of(scheme(), count, shown, List.of(tap ? Step.TAP : step)));
    }
    return workloads;
  }

  private void modelled(Model usual, List<? extends Plan> plans) throws IOException {
    if (runs != null) {
      throw Failure.usage("A model needs one run. Leave out --runs, or use --reader.");
    }
    Model model =
        usual
            .with(usual.spec().withUnprotected(unprotected).withPoolPages(pool.pages()))
            .with(link == null ? usual.link() : ReaderLink.of(link));
    Results results = model.run(plans, io()::traced);
    report(results, html == null || features ? List.of() : allSchemes(model));
  }

  /** For the report, each scheme that fits the card, at the largest size that was asked for. */
  private List<Results> allSchemes(Model model) throws IOException {
    int count = Collections.max(attributes);
    List<Integer> shown = List.of(Math.min(count, Workload.USUAL_DISCLOSED));
    List<Results> schemes = new ArrayList<>();
    for (Scheme each : Scheme.values()) {
      try {
        schemes.add(
            model.run(Workload.of(each, count, shown, List.of(Step.SHOW, Step.SHOW_PREPARED))));
      } catch (CardRefusedException | UnpricedException e) {
        io().warn("The report's comparison leaves out " + each + ". " + e.getMessage());
      }
    }
    return schemes;
  }

  private void onCard(List<? extends Plan> plans) throws IOException {
    if (chip != null || link != null || unprotected || tap || pool.pages() != 0) {
      throw Failure.usage(
          "--chip, --link, --unprotected, --tap and --pool describe a model."
              + " Leave them out, or leave out the card.");
    }
    String reader = card.reader();
    int repeats = Objects.requireNonNullElse(runs, reader == null ? 1 : USUAL_RUNS);
    BenchOptions.requireRange("--runs", repeats, 1, MOST_RUNS);
    ProgressBar bar = io().progress("Timing");
    try (Trial trial = new Trial(new TrialHost(io(), card, bar), String.valueOf(reader))) {
      if (!yes) {
        int issued = repeats * plans.stream().mapToInt(Plan::credentials).sum();
        io().confirm(
                "This writes %s to the card, and removes each. Go on?"
                    .formatted(Text.count(issued, "test credential")),
                "--yes");
      }
      try {
        trial.run(plans, repeats);
      } finally {
        bar.close();
        if (trial.results().rows().stream().anyMatch(TimedRow::timed)) {
          report(trial.results(), List.of());
        }
      }
      if (!trial.results().rows().stream().filter(TimedRow::supported).allMatch(TimedRow::timed)) {
        throw Failure.card("An operation failed in every run. Check the card and the reader.");
      }
    } catch (TrialRefusedException e) {
      throw Failure.refused(String.valueOf(e.getMessage()));
    } catch (LeftOnCardException e) {
      throw Failure.of(Objects.requireNonNull(e.getCause()))
          .followedBy(String.valueOf(e.getMessage()));
    }
  }

  private void report(Results results, List<Results> schemes) throws IOException {
    String text = features ? FeatureReport.text(results) : Tables.text(results, scheme());
    List<TimedRow> profiled = features ? results.rows() : results.headlines();
    io().result(Export.json(results), text + (profile ? Tables.profiles(profiled) : ""));
    if (csv != null) {
      BenchOptions.save(io(), csv, Export.csv(results));
    }
    if (raw != null) {
      BenchOptions.save(io(), raw, Export.rawCsv(results));
    }
    if (html != null) {
      BenchOptions.save(
          io(),
          html,
          features ? FeatureReport.html(results) : HtmlReport.render(scheme(), results, schemes));
    }
  }
}
