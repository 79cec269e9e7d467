package org.veilcard.ticketing.gtfs;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.veilcard.csv.CsvRow;
import org.veilcard.ticketing.fares.Listing;

/** What an import could not honour or had to assume: one line for each cause. */
final class ImportNotes {
  private final Map<String, Set<String>> subjects = new LinkedHashMap<>();

  private final Set<String> withUncheckedLimits = new HashSet<>();

  void add(String cause, String subject) {
    subjects.computeIfAbsent(cause, key -> new LinkedHashSet<>()).add(subject);
  }

  /** Notes {@code subject} if the rule uses one of the columns. */
  void addIfUsed(CsvRow rule, String cause, String subject, String... columns) {
    if (Arrays.stream(columns).anyMatch(rule::has)) {
      add(cause, subject);
      withUncheckedLimits.add(subject);
    }
  }

  /** Whether {@link #addIfUsed} has found a limit of this fare that a gate cannot check. */
  boolean hasUncheckedLimit(String fare) {
    return withUncheckedLimits.contains(fare);
  }

  /** Each cause with its first few subjects. */
  List<String> summary() {
    return lines(Listing::ofFirstFew);
  }

  List<String> inFull() {
    return lines(all -> String.join(", ", all));
  }

  private List<String> lines(Function<Set<String>, String> listing) {
    return subjects.entrySet().stream()
        .map(note -> note.getKey() + ": " + listing.apply(note.getValue()) + ".")
        .toList();
  }
}
