package org.veilcard.bench.timing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Timing;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Profile;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.meter.Meter;

/** The rows of a benchmark on one card, with where their times come from. */
public final class Results {
  private final Map<TimedRow.Key, TimedRow> rows = new LinkedHashMap<>();
  private final Timing.Basis basis;
  private final String card;
  private final @Nullable Meter meter;
  private final Optional<Meter> slowMeter;
  private @Nullable Results model;

  private Results(Timing.Basis basis, String card, @Nullable Meter meter) {
    this.basis = basis;
    // The name comes from a file or a reader, and must not forge lines in a terminal.
    this.card = card.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?");
    this.meter = meter;
    slowMeter =
        meter().flatMap(own -> own.chip().slowEnd().map(slow -> new Meter(slow, own.link())));
  }

  static Results modelled(Meter meter, CardSpec spec) {
    List<String> words = new ArrayList<>(List.of(meter.chip().name(), meter.link().label()));
    if (spec.profile() != Profile.FULL) {
      words.add("profile " + spec.profile().label());
    }
    spec.quirks().stream().sorted().map(Quirk::label).forEach(words::add);
    if (spec.unprotected()) {
      words.add("unprotected");
    }
    return new Results(Timing.Basis.MODELLED, String.join(", ", words), meter);
  }

  static Results clocked(Timing.Basis basis, String card) {
    return new Results(basis, card, null);
  }

  /** The row with this key, which is new and empty at first. */
  public TimedRow row(TimedRow.Key key) {
    return rows.computeIfAbsent(key, TimedRow::new);
  }

  /** By scheme and step, and then in the order in which they ran. Features have issuance last. */
  public List<TimedRow> rows() {
    Comparator<TimedRow.Key> order =
        hasFeatures()
            ? Comparator.comparing(TimedRow.Key::scheme)
                .thenComparing(key -> key.step() == Step.ISSUE)
            : Comparator.comparing(TimedRow.Key::scheme).thenComparing(TimedRow.Key::step);
    return rows.values().stream().sorted(Comparator.comparing(TimedRow::key, order)).toList();
  }

  /** The same rows, apart for each scheme. */
  public Map<Scheme, Results> byScheme() {
    Map<Scheme, Results> parts = new EnumMap<>(Scheme.class);
    rows.forEach(
        (key, row) -> {
          Results part = parts.computeIfAbsent(key.scheme(), s -> new Results(basis, card, meter));
          part.model = model;
          part.rows.put(key, row);
        });
    return parts;
  }

  /** Sets the model of the same work beside these times. */
  public void setModel(Results modelled) {
    model = modelled;
  }

  /** The model that stands beside measurements. */
  public Optional<Results> model() {
    return Optional.ofNullable(model);
  }

  /** What that model gives for a row. */
  public Optional<Double> modelMs(TimedRow row) {
    return model()
        .map(other -> other.rows.get(row.key()))
        .filter(TimedRow::timed)
        .map(TimedRow::totalMs);
  }

  /** Whether these are modelled times of a chip that has a slow end. */
  public boolean hasSlowEnd() {
    return slowMeter.isPresent();
  }

  /** A row's total at the slow end of the chip's range. */
  public Optional<Double> slowMs(TimedRow row) {
    return slowMeter.filter(slow -> row.timed()).map(slow -> slow.repriceMs(row.typical().cost()));
  }

  public boolean hasFeatures() {
    return rows.keySet().stream().anyMatch(key -> key.feature().isPresent());
  }

  /**
   * For each step of one scheme, the timed row with the most attributes that is nearest the usual
   * disclosure.
   */
  public List<TimedRow> headlines() {
    Comparator<TimedRow.Key> preferred =
        Comparator.comparingInt((TimedRow.Key key) -> -key.attributes())
            .thenComparingInt(key -> Math.abs(key.disclosed() - Workload.USUAL_DISCLOSED));
    Map<Step, TimedRow> first = new EnumMap<>(Step.class);
    rows.values().stream()
        .filter(TimedRow::timed)
        .sorted(Comparator.comparing(TimedRow::key, preferred))
        .forEach(row -> first.putIfAbsent(row.key().step(), row));
    return List.copyOf(first.values());
  }

  public Optional<Meter> meter() {
    return Optional.ofNullable(meter);
  }

  public String card() {
    return card;
  }

  public String basis() {
    return basis.name().toLowerCase(Locale.ROOT);
  }

  /** The sentence that goes with every display of these times. */
  public String caveat() {
    return switch (basis) {
      case MODELLED ->
          "Modelled, not measured: the card's code ran, and its operations were counted and priced.";
      case MEASURED -> "Measured: medians, with transfer from a calibration of the link.";
      case SIMULATOR -> "Simulator time: a clock around a simulated card, which describes no chip.";
    };
  }
}
