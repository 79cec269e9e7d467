package org.veilcard.cli.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.veilcard.bench.calibration.CalibratedPrices;
import org.veilcard.bench.calibration.Calibration;
import org.veilcard.bench.calibration.ChipSurvey;
import org.veilcard.bench.timing.Lookalike;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardReader;
import org.veilcard.card.Timing;
import org.veilcard.card.Transport;
import org.veilcard.cli.common.CardOptions;
import org.veilcard.cli.common.Connection;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.ProgressBar;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.simulator.Quirk;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Makes a price list from a card's own timings. */
@Command(
    name = "calibrate",
    description = {
      "Time each term of the price list on a card, and write a list for 'bench --chip'.",
      "It needs no PIN or key. A physical card needs 'flash --profile calibration' first."
    })
public final class CalibrateCommand extends Subcommand {
  private static final int USUAL_RUNS = 5;
  private static final int MOST_RUNS = 25;

  @Mixin private CardOptions card;
  @Mixin private PriceOptions prices;

  @Option(names = "--out", required = true, paramLabel = "FILE", description = "The list to write.")
  private Path out;

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Timings of each term in a reader. Default: 5.")
  private @Nullable Integer runs;

  @Override
  protected void run() throws IOException {
    String reader = card.reader();
    int rounds = Objects.requireNonNullElse(runs, reader == null ? 1 : USUAL_RUNS);
    BenchOptions.requireRange("--runs", rounds, 1, MOST_RUNS);
    BenchOptions.requireWritable(out);
    if (reader != null && prices.chip().isPresent()) {
      throw Failure.usage("--chip prices a simulated card. Leave it out, or use --card.");
    }
    try (Connection connection = card.open(io())) {
      prices.apply(connection.source());
      String place = reader == null ? "the simulator" : CardReader.named(reader).name();
      ChipSurvey survey = ChipSurvey.of(connection.source(), connection, place);
      CalibratedPrices found;
      try (ProgressBar bar = io().progress("Timing")) {
        found =
            Calibration.run(
                connection,
                survey.platform(),
                prices.link().orElse(survey.link()),
                rounds,
                (term, done, total) -> bar.update((double) done / total, term));
      }
      BenchOptions.save(io(), out, found.toCsv(survey.facts()));
      report(found, survey, place, benchLine(survey, connection.source()));
    }
  }

  /** The command that models this card, on the routes that it takes. */
  private String benchLine(ChipSurvey survey, Transport source) throws IOException {
    Set<Quirk> quirks =
        survey.info().isPresent() ? Lookalike.of(survey.info().get(), source).quirks() : Set.of();
    return "veilcard bench --chip "
        + out
        + quirks.stream()
            .sorted()
            .map(quirk -> " --quirk " + quirk.label())
            .collect(Collectors.joining());
  }

  private void report(CalibratedPrices found, ChipSurvey survey, String place, String next) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Timed %s of the %s in %s, on the link %s."
            .formatted(
                Text.count(found.timed().size(), "term"),
                survey.info().map(CardInfo::platform).orElse("card"),
                Text.printable(place),
                found.link().label()));
    lines.add(found.caveat());
    if (!found.lacking().isEmpty()) {
      lines.add(
          "The chip refused these, which keep guessed prices: "
              + Text.list(found.lacking(), "")
              + ".");
    }
    lines.add("Model it with: " + Text.printable(next));
    if (found.basis() == Timing.Basis.MEASURED) {
      lines.add(
          "Any reader can have the calibration application wear the card, so delete it before real use.");
    }
    io().result(
            Text.object(
                "file", out.toString(),
                "basis", found.basisLabel(),
                "link", found.link().id(),
                "card", survey.facts(),
                "prices_ms", found.timed(),
                "refused", found.lacking()),
            String.join("\n", lines));
  }
}
