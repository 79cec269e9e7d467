package org.veilcard.bench.manual;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.veilcard.bench.render.Grid;
import org.veilcard.bench.report.FeatureReport;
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

/** The tables of {@code docs/performance.md} that come from the bench's own runs. */
final class CardTables {
  private static final List<ReaderLink> FIELD =
      List.of(ReaderLink.ISO14443_106, ReaderLink.ISO14443_424, ReaderLink.ISO14443_848);

  private CardTables() {}

  static Grid times(Chip chip) {
    boolean ranged = chip.slowEnd().isPresent();
    List<String> heading = new ArrayList<>(List.of("Operation", "Scheme", "Total"));
    if (ranged) {
      heading.add("Slow");
    }
    heading.addAll(List.of("Target", "Computation", "Transfer", "APDUs", "Guessed"));
    Grid grid = Grid.of(2, heading.toArray(String[]::new));
    for (Figure figure : Figure.plain()) {
      if (!figure.model().chip().equals(chip) || figure.step() == Step.TAP) {
        continue;
      }
      TimedRow row = figure.row();
      String scheme =
          figure.scheme() + (figure.model().spec().unprotected() ? ", unprotected" : "");
      List<Object> cells = new ArrayList<>(List.of(figure.step(), scheme, row.totalMs()));
      if (ranged) {
        cells.add(figure.slowMs());
      }
      cells.add(figure.targetMs().map(ms -> verdict(row.totalMs(), ms)).orElse(""));
      cells.addAll(List.of(row.computationMs(), row.transferMs(), row.typical().apdus().size()));
      cells.add(Grid.percent(row.typical().cost().guessedShare()));
      grid.add(cells.toArray());
    }
    return grid;
  }

  static String verdict(double ms, int targetMs) {
    return Grid.number(targetMs) + (ms <= targetMs ? ", met" : ", **missed**");
  }

  static Grid taps() {
    Grid grid =
        Grid.of(
            2,
            "Chip",
            "Scheme",
            "106 kbit/s",
            "424 kbit/s",
            "848 kbit/s",
            "Slow, at 424",
            "Guessed, at 424");
    for (Model model : List.of(Suite.J3R180, Suite.SLE78)) {
      for (Scheme scheme : Suite.gateSchemes(model)) {
        List<Object> cells = new ArrayList<>(List.of(model.chip().name(), scheme));
        FIELD.forEach(link -> cells.add(wholeTapMs(model.with(link), scheme)));
        Model usual = model.with(ReaderLink.ISO14443_424);
        cells.add(
            model
                .chip()
                .slowEnd()
                .map(slow -> wholeTapMs(new Model(usual.spec(), slow, usual.link()), scheme)));
        cells.add(Grid.percent(Suite.row(usual, scheme, Step.TAP).typical().cost().guessedShare()));
        grid.add(cells.toArray());
      }
    }
    return grid;
  }

  private static double wholeTapMs(Model model, Scheme scheme) {
    TimedRow tap = Suite.row(model, scheme, Step.TAP);
    return tap.selectMs() + tap.totalMs();
  }

  static Grid features() {
    List<String> heading = new ArrayList<>(List.of("Scheme", "Feature"));
    heading.addAll(List.of("J3R180, ms", "Ratio", "Bytes", "SLE78, ms", "Ratio", "Bytes", "2016"));
    Grid grid = Grid.of(2, heading.toArray(String[]::new));
    for (Scheme scheme : Suite.RICH_SCHEMES) {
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

  static Grid fallbacks() throws IOException {
    Grid grid = Grid.of(2, "Quirk", "Scheme", "Issue", "Show", "Prepare", "Show, prepared");
    for (Quirk quirk :
        List.of(
            Quirk.NO_TRANSIENT_KEYS,
            Quirk.NO_SPECIAL_MODULI,
            Quirk.SHORT_EXPONENTS,
            Quirk.SHORT_APDUS)) {
      for (Scheme scheme : Suite.gateSchemes(Suite.J3R180)) {
        List<Object> cells = new ArrayList<>(List.of("`" + quirk.label() + "`", scheme));
        Model model = Suite.J3R180.with(Suite.J3R180.spec().with(quirk));
        if (model.schemes().contains(scheme)) {
          Suite.of(model, scheme).headlines().forEach(row -> cells.add(row.totalMs()));
        } else {
          cells.addAll(List.of("lacks it", "", "", ""));
        }
        grid.add(cells.toArray());
      }
    }
    return grid;
  }

  static Grid storage() {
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
        Optional<PoolUse> prepared =
            scheme.has(Capability.PREPARATION)
                ? Suite.row(model, scheme, Step.PREPARE).storage()
                : Optional.empty();
        grid.add(
            model.chip().name() + ", " + Grid.number((double) plain.available()),
            scheme,
            plain.credential(),
            plain.capacity().map(held -> plain.perShowing()),
            plain.capacity(),
            issue.furtherTokenMs(),
            prepared.map(PoolUse::perShowing),
            prepared.flatMap(PoolUse::capacity));
      }
    }
    return grid;
  }
}
