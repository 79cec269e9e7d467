package org.veilcard.bench.report;

import org.veilcard.bench.render.Chart;
import org.veilcard.bench.render.Grid;
import org.veilcard.bench.timing.Addition;
import org.veilcard.bench.timing.TimedRow;

/** Draws the results of a benchmark on a chart. */
public final class Bars {
  private Bars() {}

  /** The computation and transfer of a row's median run. */
  public static void add(Chart chart, String label, TimedRow row) {
    chart.add(label, row.computationMs(), row.transferMs(), Grid.number(row.totalMs()) + " ms");
  }

  /** A time that others measured. */
  public static void add(Chart chart, String label, Published figure) {
    double restMs = figure.totalMs() - figure.computationMs();
    chart.addPublished(
        label, figure.computationMs(), restMs, Grid.number(figure.totalMs()) + " ms");
  }

  /** What a feature adds, in per cent of the plain operation. */
  static void add(Chart chart, String label, Addition added) {
    String figure =
        "%s (%s ms)".formatted(FeatureReport.ratio(added.ratio()), Grid.number(added.ms()));
    // Either part can come out below the plain operation's, and a bar cannot show that.
    double total = Math.max(0, 100 * added.ratio());
    double transfer = Math.min(total, Math.max(0, 100 * added.transferMs() / added.plainMs()));
    chart.add(label, total - transfer, transfer, figure);
  }
}
