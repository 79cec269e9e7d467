package org.veilcard.bench.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.veilcard.bench.render.Chart;
import org.veilcard.bench.render.Grid;
import org.veilcard.bench.render.PageBlocks;
import org.veilcard.bench.render.Templates;
import org.veilcard.bench.report.Bars;
import org.veilcard.bench.report.Published;
import org.veilcard.bench.timing.Model;
import org.veilcard.bench.timing.Step;
import org.veilcard.bench.timing.TimedRow;
import org.veilcard.credentials.Scheme;

/** Regenerates the documented figures and their baseline. {@code scripts/bench.sh} runs it. */
public final class Manual {
  private static final int GATE_ALLOWS_MS = 300;

  /** A longer bar would leave the others too short to read. */
  private static final int LONGEST_BAR_MS = 1_500;

  private Manual() {}

  /** Takes the project's folder, and the one with the reports of the simulated pilots. */
  public static void main(String[] args) throws IOException {
    if (!Suite.countsCodeAsRecorded(Suite.SLE78)) {
      throw new IllegalStateException("The MULTOS card's figures need gcc 12 on x86-64.");
    }
    Path root = Path.of(args[0]);
    PilotFigures pilot = new PilotFigures(Path.of(args[1]));
    Path page = root.resolve("docs/performance.md");
    String text = Files.readString(page);
    text = PageBlocks.replace(text, "j3r180", CardTables.times(Suite.J3R180.chip()).markdown());
    text = PageBlocks.replace(text, "sle78", CardTables.times(Suite.SLE78.chip()).markdown());
    text = PageBlocks.replace(text, "pilot", pilot.table().markdown());
    text = PageBlocks.replace(text, "taps", CardTables.taps().markdown());
    text = PageBlocks.replace(text, "features", CardTables.features().markdown());
    text = PageBlocks.replace(text, "fallbacks", CardTables.fallbacks().markdown());
    text = PageBlocks.replace(text, "storage", CardTables.storage().markdown());
    text = PageBlocks.replace(text, "chips", RealChips.markdown());
    Files.writeString(page, text);
    Path readme = root.resolve("README.md");
    Files.writeString(
        readme,
        PageBlocks.replace(Files.readString(readme), "headline", headline(pilot).markdown()));
    Files.writeString(
        root.resolve("docs/images/performance.svg"), Templates.render("chart", chart().view()));
    Baseline.write(root.resolve(Baseline.FILE), Figure.all());
  }

  private static Grid headline(PilotFigures pilot) throws IOException {
    Grid grid =
        Grid.of(
            1, "Modelled ms", "Showing", "Prepared showing", "Pilot tap", "Pilot tap, prepared");
    for (Scheme scheme : Suite.gateSchemes(Suite.J3R180)) {
      grid.add(
          "`" + scheme + "`",
          new Figure(Suite.J3R180, scheme, Step.SHOW).range(),
          new Figure(Suite.J3R180, scheme, Step.SHOW_PREPARED).range(),
          pilot.tap(scheme, false),
          pilot.tap(scheme, true));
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
        "idemix-1024, SLE78, the 2013 card",
        Published.beside(like2013.row().key()).orElseThrow());
    Bars.add(chart, "idemix-1024, SLE78, unprotected", like2013.row());
    chart.endGroup();
    for (Scheme scheme : Suite.gateSchemes(Suite.J3R180)) {
      for (Model model : List.of(Suite.SLE78, Suite.J3R180)) {
        if (Suite.gateSchemes(model).contains(scheme)) {
          String label = scheme + ", " + model.chip().name().toUpperCase(Locale.ROOT);
          addIfItFits(chart, label, new Figure(model, scheme, Step.SHOW));
          addIfItFits(chart, label + ", prepared", new Figure(model, scheme, Step.SHOW_PREPARED));
        }
      }
      chart.endGroup();
    }
    return chart;
  }

  private static void addIfItFits(Chart chart, String label, Figure figure) {
    TimedRow row = figure.row();
    if (row.totalMs() <= LONGEST_BAR_MS) {
      chart.add(label, row.computationMs(), row.transferMs(), figure.range() + " ms");
    }
  }
}
