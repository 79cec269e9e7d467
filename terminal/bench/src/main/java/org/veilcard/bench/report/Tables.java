package org.veilcard.bench.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.veilcard.bench.render.Grid;
import org.veilcard.bench.timing.Feature;
import org.veilcard.bench.timing.PoolUse;
import org.veilcard.bench.timing.Results;
import org.veilcard.bench.timing.Sample;
import org.veilcard.bench.timing.Step;
import org.veilcard.bench.timing.TimedRow;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.meter.Meter;

/** Results as people read them. */
public final class Tables {
  private static final int PROFILE_LINES = 15;

  /** A part of an operation's time. */
  public record Share(String name, double ms, double fraction) {}

  private Tables() {}

  /** What the command prints. */
  public static String text(Results results) {
    Map<Scheme, Results> schemes = results.byScheme();
    StringBuilder text = new StringBuilder();
    schemes.forEach(
        (scheme, part) -> {
          text.append(
              "%s%s on %s\n"
                  .formatted(
                      scheme, part.rows().get(0).key().pass() ? " passes" : "", part.card()));
          text.append(part.caveat()).append("\n\n").append(times(part).text()).append('\n');
          notes(part).forEach(note -> text.append(note).append("\n\n"));
        });
    if (schemes.size() > 1) {
      text.append(comparison(List.copyOf(schemes.values())).text()).append('\n');
    }
    text.append("Times are in ms. The total leaves out SELECT and the PIN.\n");
    legend(results).ifPresent(sentence -> text.append(sentence).append('\n'));
    return text.toString();
  }

  /** What the column beside the total means. */
  static Optional<String> legend(Results results) {
    if (results.hasSlowEnd()) {
      return Optional.of(
          "'Slow' is the total with the slowest reader and operations that others timed on this chip.");
    }
    return results.model().map(model -> "'Model' is the modelled total for " + model.card() + ".");
  }

  /** The headings of the columns that stand beside a total. */
  static List<String> besideHeadings(Results results) {
    if (results.hasSlowEnd()) {
      return List.of("slow");
    }
    return results.model().isPresent() ? List.of("model", "over model") : List.of();
  }

  static List<Object> besideCells(Results results, TimedRow row) {
    if (results.hasSlowEnd()) {
      return List.of(results.slowMs(row));
    }
    Optional<Double> modelMs = results.modelMs(row);
    Optional<String> over =
        modelMs.filter(ms -> row.timed()).map(ms -> FeatureReport.ratio(row.totalMs() / ms - 1));
    return results.model().isPresent() ? List.of(modelMs, over) : List.of();
  }

  /** Where the time of each row goes. */
  public static String profiles(List<TimedRow> rows) {
    StringBuilder text = new StringBuilder();
    for (TimedRow row : rows.stream().filter(TimedRow::timed).toList()) {
      Grid grid = Grid.of(1, row.key().scheme() + ", " + title(row), "ms", "share");
      for (Share share : profile(row)) {
        grid.add(
            share.name(),
            String.format(Locale.ROOT, "%,.1f", share.ms()),
            Grid.percent(share.fraction()));
      }
      text.append('\n').append(grid.text());
    }
    return text.toString();
  }

  public static Grid times(Results results) {
    boolean modelled = results.meter().isPresent();
    List<String> heading = new ArrayList<>(List.of("operation", "attributes", "disclosed"));
    heading.add("total");
    heading.addAll(besideHeadings(results));
    heading.addAll(List.of("computation", "transfer", "select", "APDUs", "bytes"));
    heading.addAll(
        modelled ? List.of("writes", "guessed") : List.of("min", "max", "runs", "failed"));
    Grid grid = Grid.of(1, heading.toArray(String[]::new));
    for (TimedRow row : results.rows()) {
      TimedRow.Key key = row.key();
      List<Object> cells = new ArrayList<>(List.of(key.step(), key.attributes()));
      cells.add(key.step() == Step.ISSUE ? Grid.NOTHING : key.disclosed());
      cells.add(Optional.of(row).filter(TimedRow::timed).map(TimedRow::totalMs));
      cells.addAll(besideCells(results, row));
      if (row.timed()) {
        Sample run = row.typical();
        cells.addAll(List.of(row.computationMs(), row.transferMs(), row.selectMs()));
        cells.addAll(List.of(run.apdus().size(), run.bytes()));
        cells.addAll(
            modelled
                ? List.of(run.persistentWrites(), Grid.percent(run.cost().guessedShare()))
                : List.of(row.spread().getMin(), row.spread().getMax()));
      } else {
        cells.addAll(Collections.nCopies(7, Grid.NOTHING));
      }
      if (!modelled) {
        cells.addAll(List.of(row.samples().size(), row.failures()));
      }
      grid.add(cells.toArray());
    }
    return grid;
  }

  /** The cost of each token and prepared showing, in sentences. */
  public static List<String> notes(Results results) {
    List<String> notes = new ArrayList<>();
    for (TimedRow row : results.headlines()) {
      PoolUse storage = row.storage().orElse(null);
      if (storage != null && storage.capacity().isPresent()) {
        notes.add(
            "With %s, each %s takes %s ms and %s bytes; this card holds %s in %s bytes."
                .formatted(
                    size(row),
                    row.key().step() == Step.ISSUE ? "further token" : "prepared showing",
                    Grid.number(row.furtherTokenMs().orElse(row.totalMs())),
                    Grid.number((double) storage.perShowing()),
                    storage.capacity().orElseThrow(),
                    Grid.number((double) storage.available())));
      }
    }
    return notes;
  }

  /** Schemes side by side, from results that each hold one scheme at one size. */
  public static Grid comparison(List<Results> schemes) {
    List<Step> steps =
        schemes.stream()
            .flatMap(each -> each.headlines().stream())
            .map(row -> row.key().step())
            .distinct()
            .sorted()
            .toList();
    List<String> heading = new ArrayList<>(List.of("scheme"));
    steps.forEach(step -> heading.add(step.toString()));
    heading.addAll(
        List.of(
            "further token",
            "credential, bytes",
            "per showing, bytes",
            "per prepared showing, bytes"));
    Grid grid = Grid.of(1, heading.toArray(String[]::new));
    for (Results results : schemes) {
      Map<Step, TimedRow> rows = new EnumMap<>(Step.class);
      results.headlines().forEach(row -> rows.put(row.key().step(), row));
      Function<Step, Optional<TimedRow>> row = step -> Optional.ofNullable(rows.get(step));
      Optional<TimedRow> issue = row.apply(Step.ISSUE);
      List<Object> cells = new ArrayList<>(List.of(results.rows().get(0).key().scheme()));
      steps.forEach(step -> cells.add(row.apply(step).map(TimedRow::totalMs)));
      cells.add(issue.flatMap(TimedRow::furtherTokenMs));
      cells.add(issue.flatMap(TimedRow::storage).map(PoolUse::credential));
      cells.add(issue.flatMap(TimedRow::storage).map(PoolUse::perShowing));
      cells.add(row.apply(Step.PREPARE).flatMap(TimedRow::storage).map(PoolUse::perShowing));
      grid.add(cells.toArray());
    }
    return grid;
  }

  /** The dearest functions of a metered run, or the instructions of a clocked one. */
  public static List<Share> profile(TimedRow row) {
    Sample run = row.typical();
    Map<String, Double> times = new TreeMap<>(run.cost().profile());
    if (times.isEmpty()) {
      for (Sample.Apdu apdu : run.apdus()) {
        times.merge("INS " + apdu.instruction(), apdu.timing().computationMs(), Double::sum);
      }
      times.put(Meter.LINK, run.transferMs());
    }
    List<Share> all =
        times.entrySet().stream()
            .map(time -> new Share(time.getKey(), time.getValue(), time.getValue() / run.totalMs()))
            .sorted(Comparator.comparingDouble(Share::ms).reversed())
            .toList();
    if (all.size() <= PROFILE_LINES + 1) {
      return all;
    }
    List<Share> shares = new ArrayList<>(all.subList(0, PROFILE_LINES));
    double rest = all.stream().skip(PROFILE_LINES).mapToDouble(Share::ms).sum();
    shares.add(new Share((all.size() - PROFILE_LINES) + " others", rest, rest / run.totalMs()));
    return shares;
  }

  /** Such as {@code show: 5 attributes, 2 disclosed}. */
  public static String title(TimedRow row) {
    return row.key().step() + ": " + row.key().feature().map(Feature::toString).orElse(size(row));
  }

  public static String size(TimedRow row) {
    TimedRow.Key key = row.key();
    return Grid.count(key.attributes(), "attribute")
        + (key.step() == Step.ISSUE ? "" : ", " + key.disclosed() + " disclosed")
        + (key.pass() ? ", as a pass" : "");
  }
}
