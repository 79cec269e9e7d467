package org.veilcard.ticketing.gtfs;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.veilcard.csv.CsvRow;

/** What an import could not honour or had to assume: one line for each cause. */
final class Notes {
  private static final int MAX_NAMED = 12;

  private final Map<String, Set<String>> subjects = new LinkedHashMap<>();

  void add(String cause, String subject) {
    subjects.computeIfAbsent(cause, key -> new LinkedHashSet<>()).add(subject);
  }

  /** Notes {@code subject} if the rule uses one of the columns. */
  void addIfUsed(CsvRow rule, String cause, String subject, String... columns) {
    if (Arrays.stream(columns).anyMatch(rule::has)) {
      add(cause, subject);
    }
  }

  /** Each cause with its first few subjects. */
  List<String> summary() {
    return lines(MAX_NAMED);
  }

  List<String> inFull() {
    return lines(Integer.MAX_VALUE);
  }

  private List<String> lines(int maxNamed) {
    List<String> lines = new ArrayList<>();
    subjects.forEach(
        (cause, all) -> {
          String more = all.size() > maxNamed ? " and " + (all.size() - maxNamed) + " more" : "";
          lines.add(
              cause + ": " + all.stream().limit(maxNamed).collect(joining(", ")) + more + ".");
        });
    return lines;
  }
}
