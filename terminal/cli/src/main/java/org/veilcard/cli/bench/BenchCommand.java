package org.veilcard.cli.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.veilcard.bench.report.Export;
import org.veilcard.bench.report.FeatureReport;
import org.veilcard.bench.report.HtmlReport;
import org.veilcard.bench.report.Tables;
import org.veilcard.bench.timing.LeftOnCardException;
import org.veilcard.bench.timing.Model;
import org.veilcard.bench.timing.Plan;
import org.veilcard.bench.timing.Results;
import org.veilcard.bench.timing.TimedRow;
import org.veilcard.bench.timing.Trial;
import org.veilcard.bench.timing.TrialRefusedException;
import org.veilcard.bench.timing.Workload;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.DeskKeys;
import org.veilcard.cli.common.CardOptions;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Issuers;
import org.veilcard.cli.common.PoolOption;
import org.veilcard.cli.common.ProgressBar;
import org.veilcard.cli.common.QuirkNames;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Profile;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.meter.Chip;
import org.veilcard.simulator.meter.ReaderLink;
import org.veilcard.simulator.meter.UnpricedException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Times issuing and showing: under the meter, or with a clock around a card in a reader. */
@Command(
    name = "bench",
    subcommands = {FlowsCommand.class, LoadCommand.class},
    description = {
      "Time issuing and showing, split into computation and transfer.",
      "With --chip the times are modelled. With --reader they are measured, beside the model's."
    })
public final class BenchCommand extends Subcommand {
  private static final int USUAL_RUNS = 5;
  private static final int MOST_RUNS = 1000;

  /** What {@code --profile} stands for without a name. */
  private static final String WHERE_TIME_GOES = "(time)";

  @Mixin private WorkOptions work;
  @Mixin private PriceOptions prices;

  @Option(
      names = "--profile",
      arity = "0..1",
      fallbackValue = WHERE_TIME_GOES,
      paramLabel = "NAME",
      description =
          "Model this build of the card; see 'card profiles'. Without a name: also print where the"
              + " time goes. Give it twice for both.")
  private List<String> profiles = List.of();

  @Option(
      names = "--quirk",
      split = ",",
      paramLabel = "QUIRK",
      completionCandidates = QuirkNames.class,
      description = "Model a chip that differs: ${COMPLETION-CANDIDATES}.")
  private List<String> quirks = List.of();

  @Option(
      names = "--unprotected",
      description = "Model MULTOS with secret exponents in the fast primitive, as in 2013.")
  private boolean unprotected;

  @Mixin private PoolOption pool;
  @Mixin private CardOptions card;

  @Option(
      names = {"--operator", "--desk"},
      paramLabel = "DIR",
      description = "For --tap on a card: the folder of its operator.")
  private @Nullable Path operator;

  @Option(names = "--runs", paramLabel = "N", description = "Runs in a reader. Default: 5.")
  private @Nullable Integer runs;

  @Option(names = "--yes", description = "Write to the card without asking.")
  private boolean yes;

  @Option(names = "--html", paramLabel = "FILE", description = "Write a report with charts.")
  private @Nullable Path html;

  @Option(names = "--csv", paramLabel = "FILE", description = "Write the rows as CSV.")
  private @Nullable Path csv;

  @Option(names = "--raw", paramLabel = "FILE", description = "Write each APDU's time as CSV.")
  private @Nullable Path raw;

  @Override
  protected void run() throws IOException {
    work.check();
    BenchOptions.requireWritable(html, csv, raw);
    if (card.given()) {
      onCard();
    } else {
      modelled(model());
    }
  }

  private Model model() {
    Chip chip =
        prices
            .chip()
            .orElseThrow(
                () ->
                    Failure.usage(
                        "Say what to time: --chip sle78 or --chip j3r180 for a model, or --reader NAME."));
    if (runs != null || operator != null) {
      throw Failure.usage(
          "A model needs one run and no operator. Leave out --runs and --operator, or use --reader.");
    }
    CardSpec spec =
        Model.of(chip)
            .spec()
            .withProfile(profile().orElse(Profile.FULL))
            .with(quirks.stream().map(Quirk::labelled).toArray(Quirk[]::new))
            .withUnprotected(unprotected)
            .withPoolPages(pool.pages());
    return new Model(
        spec,
        chip,
        prices.link().orElse(spec.has(Quirk.T0) ? ReaderLink.CONTACT : chip.usualLink()));
  }

  private Optional<Profile> profile() {
    List<Profile> named =
        profiles.stream()
            .filter(name -> !name.equals(WHERE_TIME_GOES))
            .map(Profile::labelled)
            .distinct()
            .toList();
    if (named.size() > 1) {
      throw Failure.usage("A card has one profile. Name one, and run again for the other.");
    }
    return named.stream().findFirst();
  }

  private void modelled(Model model) throws IOException {
    Set<Scheme> schemes = model.schemes();
    Results results = model.run(plans(schemes), io()::traced);
    List<Results> compared = new ArrayList<>(results.byScheme().values());
    if (html != null && !work.features() && compared.size() == 1) {
      compared.clear();
      for (Workload each : work.comparison(schemes)) {
        tryModel(model, List.of(each), "The report's comparison leaves out " + each.scheme())
            .ifPresent(compared::add);
      }
    }
    report(results, compared);
  }

  private void onCard() throws IOException {
    if (profile().isPresent() || !quirks.isEmpty() || unprotected || pool.pages() != 0) {
      throw Failure.usage(
          "--profile NAME, --quirk, --unprotected and --pool describe a model."
              + " Leave them out, or leave out the card.");
    }
    String reader = card.reader();
    int repeats = Objects.requireNonNullElse(runs, reader == null ? 1 : USUAL_RUNS);
    BenchOptions.requireRange("--runs", repeats, 1, MOST_RUNS);
    ProgressBar bar = io().progress("Timing");
    TrialHost host =
        new TrialHost(io(), card, prices, Optional.ofNullable(operator).map(DeskKeys::read), bar);
    try (Trial trial = new Trial(host, String.valueOf(reader))) {
      List<Plan> plans = plans(trial.schemes());
      trial.requireSuitable(plans);
      confirm(repeats * plans.stream().mapToInt(Plan::credentials).sum());
      if (reader != null) {
        Model model = trial.model(prices.chip());
        tryModel(
                model.with(prices.link().orElse(model.link())),
                plans,
                "No model stands beside the times")
            .ifPresent(trial.results()::setModel);
      }
      runAndReport(trial, plans, repeats, bar);
    } catch (TrialRefusedException e) {
      throw Failure.refused(String.valueOf(e.getMessage()));
    } catch (LeftOnCardException e) {
      throw Failure.of(Objects.requireNonNull(e.getCause()))
          .followedBy(String.valueOf(e.getMessage()));
    }
  }

  /** What was timed is reported even if the trial gives up. */
  private void runAndReport(Trial trial, List<Plan> plans, int repeats, ProgressBar bar)
      throws IOException {
    Results results = trial.results();
    try (bar) {
      trial.run(plans, repeats);
    } finally {
      if (results.rows().stream().anyMatch(TimedRow::timed)) {
        report(results, List.copyOf(results.byScheme().values()));
      }
    }
    if (!results.rows().stream().filter(TimedRow::supported).allMatch(TimedRow::timed)) {
      throw Failure.card("An operation failed in every run. Check the card and the reader.");
    }
  }

  private List<Plan> plans(Set<Scheme> onCard) {
    List<Plan> plans = work.plans(onCard);
    plans.stream().map(Plan::scheme).distinct().forEach(scheme -> Issuers.warn(io(), scheme));
    return plans;
  }

  private void confirm(int credentials) throws IOException {
    if (!yes) {
      io().confirm(
              "This writes %s to the card, and removes each. Go on?"
                  .formatted(Text.count(credentials, "test credential")),
              "--yes");
    }
  }

  /** For a model that only adds to a report, which should not fail for want of it. */
  private Optional<Results> tryModel(Model model, List<? extends Plan> plans, String without)
      throws IOException {
    try {
      return Optional.of(model.run(plans, UnaryOperator.identity()));
    } catch (CardRefusedException | UnpricedException e) {
      io().warn(without + ". " + e.getMessage());
      return Optional.empty();
    }
  }

  private void report(Results results, List<Results> compared) throws IOException {
    boolean features = work.features();
    String text = features ? FeatureReport.text(results) : Tables.text(results);
    List<TimedRow> profiled =
        features
            ? results.rows()
            : results.byScheme().values().stream()
                .flatMap(part -> part.headlines().stream())
                .toList();
    io().result(
            Export.json(results),
            text + (profiles.contains(WHERE_TIME_GOES) ? Tables.profiles(profiled) : ""));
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
          features ? FeatureReport.html(results) : HtmlReport.render(results, compared));
    }
  }
}
