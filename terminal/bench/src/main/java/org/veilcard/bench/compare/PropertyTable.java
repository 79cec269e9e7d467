package org.veilcard.bench.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilcard.bench.render.Grid;
import org.veilcard.mechanisms.Mechanism;
import org.veilcard.mechanisms.PrivacyProperty;
import org.veilcard.mechanisms.catalog.PropertyProbes;

/** What each mechanism offers, with a numbered finding wherever an experiment shows a lack. */
public record PropertyTable(Grid grid, List<String> findings) {
  public static PropertyTable probe(List<Mechanism> mechanisms) {
    List<String> heading = new ArrayList<>(List.of("Mechanism"));
    Stream.of(PrivacyProperty.values()).map(PrivacyProperty::title).forEach(heading::add);
    PropertyTable table =
        new PropertyTable(new Grid(heading.size(), heading, new ArrayList<>()), new ArrayList<>());
    for (Mechanism mechanism : mechanisms) {
      Map<PrivacyProperty, String> found =
          PropertyProbes.run(mechanism.withPublishedPrimes().orElse(mechanism));
      List<String> row = new ArrayList<>(List.of(mechanism.name()));
      for (PrivacyProperty property : PrivacyProperty.values()) {
        row.add(mechanism.properties().get(property) + table.reference(found.get(property)));
      }
      table.grid.add(row.toArray());
    }
    return table;
  }

  /** The findings, each after its number. */
  public String numberedFindings() {
    return IntStream.range(0, findings.size())
        .mapToObj(i -> (i + 1) + ". " + findings.get(i) + ".\n")
        .collect(Collectors.joining());
  }

  private String reference(@Nullable String finding) {
    if (finding == null) {
      return "";
    }
    if (!findings.contains(finding)) {
      findings.add(finding);
    }
    return " (" + (findings.indexOf(finding) + 1) + ")";
  }
}
