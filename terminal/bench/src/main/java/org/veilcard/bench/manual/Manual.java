package org.veilcard.bench.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.veilcard.bench.render.Chart;
import org.veilcard.bench.render.Grid;
import org.veilcard.bench.render.PageBlocks;
import org.veilcard.bench.render.Templates;
import org.veilcard.bench.report.Bars;
import org.veilcard.bench.report.FeatureReport;
import org.veilcard.bench.report.Published;
import org.veilcard.bench.timing.Addition;
import org.veilcard.bench.timing.Feature;
import org.veilcard.bench.timing.Model;
import org.veilcard.bench.timing.PoolUse;
import org.veilcard.bench.timing.Results;
import org.veilcard.bench.timing.Step;
import org.veilcard.bench.timing.TimedRow;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.meter.Chip;
import org.veilcard.simulator.meter.ReaderLink;

/** Regenerates the documented figures and their baseline. {@code scripts/bench.sh} runs it. */
public final class Manual {
  private static final List<ReaderLink> FIELD =
      List.of(ReaderLink.ISO14443_106, ReaderLink.ISO14443_424, ReaderLink.ISO14443_848);
  private static final int GATE_ALLOWS_MS = 300;

  private Manual() {}

  /** Takes the project's folder and, if it is known, the size of the applet's load file. */
  public static void main(String[] args) throws IOException {
    if (!Suite.countsCodeAsRecorded(Suite.SLE78)) {
      throw new IllegalStateException("The MULTOS card's figures need gcc 12 on x86-64.");
    }
    Path root = Path.of(args[0]);
    Path page = root.resolve("docs/performance.md");
    String text = Files.readString(page);
    text = PageBlocks.replace(text, "j3r180", times(Suite.J3R180.chip()).markdown());
    text = PageBlocks.replace(text, "sle78", times(Suite.SLE78.chip()).markdown());
    text = PageBlocks.replace(text, "taps", taps().markdown());
    text = PageBlocks.replace(text, "features", features().markdown());
    text = PageBlocks.replace(text, "fallbacks", fallbacks().markdown());
    text = PageBlocks.replace(text, "storage", storage().markdown());
    if (args.length > 1) {
      text = PageBlocks.replace(text, "chips", RealChips.markdown(Integer.parseInt(args[1])));
    }
    Files.writeString(page, text);
    Files.writeString(
        root.resolve("docs/images/performance.svg"), Templates.render("chart", chart().view()));
    Baseline.write(root.resolve(Baseline.FILE), Figure.all());
  }

  private static Grid times(Chip chip) {
    Grid grid =
        Grid.of(
            2,
            "Operation",
            "Scheme",
            "Total",
            "Target",
            "Computation",
            "Transfer",
            "APDUs",
            "Guessed");
    for (Figure figure : Figure.plain()) {
      if (!figure.model().chip().equals(chip) || figure.step() == Step.TAP) {
        continue;
      }
      TimedRow row = figure.row();
      String scheme =
          figure.scheme() + (figure.model().spec().unprotected() ? ", unprotected" : "");
      grid.add(
          figure.step(),
          scheme,
          row.totalMs(),
          figure.targetMs().map(ms -> verdict(row, ms)).orElse(""),
          row.computationMs(),
          row.transferMs(),
          row.typical().apdus().size(),
          Grid.percent(row.typical().cost().guessedShare()));
    }
    return grid;
  }

  private static String verdict(TimedRow row, int targetMs) {
    return Grid.number(targetMs) + (row.totalMs() <= targetMs ? ", met" : ", **missed**");
  }

  private static Grid taps() {
    Grid grid =
        Grid.of(2, "Chip", "Scheme", "106 kbit/s", "424 kbit/s", "848 kbit/s", "Guessed, at 424");
    for (Model model : List.of(Suite.J3R180, Suite.SLE78)) {
      for (Scheme scheme : Suite.GATE_SCHEMES) {
        List<TimedRow> rows =
            FIELD.stream().map(link -> Suite.row(model.with(link), scheme, Step.TAP)).toList();
        List<Object> cells = new ArrayList<>(List.of(model.chip().name(), scheme));
        rows.forEach(row -> cells.add(row.selectMs() + row.totalMs()));
        cells.add(Grid.percent(rows.get(1).typical().cost().guessedShare()));
        grid.add(cells.toArray());
      }
    }
    return grid;
  }

  private static Grid features() {
    List<String> heading = new ArrayList<>(List.of("Scheme", "Feature"));
    heading.addAll(List.of("J3R180, ms", "Ratio", "Bytes", "SLE78, ms", "Ratio", "Bytes", "2016"));
    Grid grid = Grid.of(2, heading.toArray(String[]::new));
    for (Scheme scheme : Suite.GATE_SCHEMES) {
      for (TimedRow row : Suite.features(Suite.J3R180, scheme).rows()) {
        TimedRow.Key key = row.key();
        List<Object> cells = new ArrayList<>(List.of(scheme, FeatureReport.label(key)));
        for (Model model : List.of(Suite.J3R180, Suite.SLE78)) {
          cells.addAll(featureCells(Suite.features(model, scheme), key));
        }
        cells.add(
            key.feature().flatMap(Feature::publishedRatio).map(FeatureReport::ratio).orElse(""));
        grid.add(cells.toArray());
      }
    }
    return grid;
  }

  private static List<Object> featureCells(Results results, TimedRow.Key key) {
    TimedRow row = results.row(key);
    if (!row.supported()) {
      return List.of("lacks it", "", "");
    }
    return Addition.of(results, row)
        .map(
            added ->
                List.<Object>of(
                    FeatureReport.signed(added.ms()),
                    FeatureReport.ratio(added.ratio()),
                    FeatureReport.signed(added.bytes())))
        .orElseGet(() -> List.of(row.totalMs(), "", row.typical().bytes()));
  }

  private static Grid fallbacks() {
    Grid grid = Grid.of(2, "Quirk", "Scheme", "Issue", "Show", "Prepare", "Show, prepared");
    for (Quirk quirk :
        List.of(Quirk.NO_TRANSIENT_KEYS, Quirk.NO_SPECIAL_MODULI, Quirk.SHORT_APDUS)) {
      for (Scheme scheme : Suite.GATE_SCHEMES) {
        List<Object> cells = new ArrayList<>(List.of("`" + quirk.label() + "`", scheme));
        Model model = Suite.J3R180.with(Suite.J3R180.spec().with(quirk));
        Suite.of(model, scheme).headlines().forEach(row -> cells.add(row.totalMs()));
        grid.add(cells.toArray());
      }
    }
    return grid;
  }

  private static Grid storage() {
    Grid grid =
        Grid.of(
            2,
            "Card and pool",
            "Scheme",
            "Key and credential",
            "Token",
            "Tokens held",
            "Further token, ms",
            "Prepared showing",
            "Prepared showings held");
    for (Model model : List.of(Suite.J3R180, Suite.SLE78)) {
      for (Scheme scheme : model.spec().profile().schemes(model.spec().platform())) {
        TimedRow issue = Suite.row(model, scheme, Step.ISSUE);
        PoolUse plain = issue.storage().orElseThrow();
        PoolUse prepared = Suite.row(model, scheme, Step.PREPARE).storage().orElseThrow();
        grid.add(
            model.chip().name() + ", " + Grid.number((double) plain.available()),
            scheme,
            plain.credential(),
            plain.capacity().map(held -> plain.perShowing()),
            plain.capacity(),
            issue.furtherTokenMs(),
            prepared.perShowing(),
            prepared.capacity());
      }
    }
    return grid;
  }

  private static Chart chart() {
    Chart chart =
        new Chart(
            "Showing 2 of 5 attributes. Veilcard's times are modelled; a gate allows about %s ms."
                .formatted(GATE_ALLOWS_MS));
    Figure like2013 = new Figure(Suite.UNPROTECTED, Scheme.IDEMIX_1024, Step.SHOW);
    Bars.add(
        chart,
        "Idemix 1024, SLE78, the 2013 card",
        Published.beside(like2013.row().key()).orElseThrow());
    Bars.add(chart, "Idemix 1024, SLE78, unprotected", like2013.row());
    chart.endGroup();
    for (Scheme scheme : Suite.GATE_SCHEMES) {
      for (Model model : List.of(Suite.SLE78, Suite.J3R180)) {
        String label =
            (scheme.has(Capability.TOKENS) ? "U-Prove P-256, " : "Idemix 2048, ")
                + model.chip().name().toUpperCase(Locale.ROOT);
        if (scheme.has(Capability.TOKENS)) {
          Bars.add(chart, label, Suite.row(model, scheme, Step.SHOW));
        }
        Bars.add(chart, label + ", prepared", Suite.row(model, scheme, Step.SHOW_PREPARED));
      }
      chart.endGroup();
    }
    return chart;
  }
}
